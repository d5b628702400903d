package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// detectUTF16 recognizes UTF-16 without a byte order mark, by its ASCII characters.
// It is cautious, because taking other data for UTF-16 hides every host in it.
func detectUTF16(head []byte) (order unicode.Endianness, ok bool) {
	const clearLead = 4 // times the other order's score
	if bytes.IndexByte(head, 0) < 0 {
		return order, false
	}
	little := utf16Score(head, binary.LittleEndian)
	big := utf16Score(head, binary.BigEndian)
	switch {
	case little > clearLead*big:
		return unicode.LittleEndian, true
	case big > clearLead*little:
		return unicode.BigEndian, true
	}
	return order, false
}

// utf16Score counts the ASCII characters of head as UTF-16, or returns 0 if it is unlikely to be that.
func utf16Score(head []byte, order binary.ByteOrder) int {
	counts, valid := countUnits(head, order)
	if !valid || !counts.hasWords() || counts.looksLikeUTF8() {
		return 0
	}
	return counts.ascii
}

// unitCounts describes the 16-bit units of a text.
type unitCounts struct {
	total      int
	ascii      int // units that are an ASCII character
	longestRun int // of those
	asciiPairs int // units that are two ASCII characters, if read as bytes
}

// countUnits is not valid for binary data, which has control characters or broken surrogates.
func countUnits(head []byte, order binary.ByteOrder) (counts unitCounts, valid bool) {
	counts.total = len(head) / utf16Unit
	unitAt := func(i int) uint16 { return order.Uint16(head[i*utf16Unit:]) }
	run := 0
	for i := 0; i < counts.total; i++ {
		unit := unitAt(i)
		if isASCIIText(unit) {
			counts.ascii++
			run++
			counts.longestRun = max(counts.longestRun, run)
			continue
		}
		run = 0
		switch {
		case unit < ' ':
			return counts, false
		case utf16.IsSurrogate(rune(unit)) && i+1 < counts.total:
			i++
			if utf16.DecodeRune(rune(unit), rune(unitAt(i))) == utf8.RuneError {
				return counts, false
			}
		case isASCIIText(unit>>8) && isASCIIText(unit&0xFF):
			counts.asciiPairs++
		}
	}
	return counts, true
}

// hasWords holds for an ASCII word, or for the spaces between words of another script.
func (c unitCounts) hasWords() bool {
	const shortestWord, manySpaces = 4, 16
	return c.longestRun >= shortestWord || c.ascii >= manySpaces
}

// looksLikeUTF8 holds if pairs of ASCII bytes are the commonest unit, and over nine tenths of the rest.
func (c unitCounts) looksLikeUTF8() bool {
	others := c.total - c.ascii
	return c.asciiPairs > c.ascii && 10*c.asciiPairs > 9*others
}

// isASCIIText holds for printable ASCII, white space, and the controls that terminal logs have.
func isASCIIText(c uint16) bool {
	switch c {
	case '\a', '\b', '\t', '\n', '\v', '\f', '\r', '\x1b':
		return true
	}
	return ' ' <= c && c <= '~'
}
