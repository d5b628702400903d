package decode

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
)

const (
	// caseBit makes an ASCII letter lower case.
	caseBit = 0x20
	esc     = '\x1b'
)

func isLower(c byte) bool     { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool    { return isLower(c | caseBit) }
func isLabelByte(c byte) bool { return labelBytes[c] }
func isWordByte(c byte) bool  { return wordBytes[c] }

// isTextByte reports whether c is an ASCII character that text has.
func isTextByte(c byte) bool { return textBytes[c] }

// A byteSet is quicker to ask than a row of comparisons, since it takes no branch.
type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

var (
	textBytes  = setOf(byteRange(' ', '~') + "\t\n\r" + string(esc))
	labelBytes = setOf(ascii.Letters + ascii.Digits + "-_")
	wordBytes  = setOf(ascii.Letters + ascii.Digits + "-_.")
)

// byteAt returns text[i], or 0 outside the text.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// hasPrefix reports whether prefix stands at text[i]. i may be outside the text.
func hasPrefix(text []byte, i int, prefix string) bool {
	return i >= 0 && i+len(prefix) <= len(text) && string(text[i:i+len(prefix)]) == prefix
}

func endsIn(text []byte, suffix string) bool { return hasPrefix(text, len(text)-len(suffix), suffix) }

// withoutCR takes the CR of a CRLF off the text before an LF.
func withoutCR(text []byte) []byte { return bytes.TrimSuffix(text, []byte("\r")) }

// runEnd returns the end of the members at text[i], after reach bytes at most.
func runEnd(text []byte, i, reach int, isMember func(byte) bool) int {
	for limit := min(len(text), i+reach); i < limit && isMember(text[i]); {
		i++
	}
	return i
}

// runStart returns the start of the members that end at text[end], reach bytes back at most.
func runStart(text []byte, end, reach int, isMember func(byte) bool) int {
	for limit := max(end-reach, 0); end > limit && isMember(text[end-1]); {
		end--
	}
	return end
}

// wordReach is how far a word is followed, to judge an escape in it.
const wordReach = 256

func wordEnd(text []byte, i int) int     { return runEnd(text, i, wordReach, isWordByte) }
func wordStart(text []byte, end int) int { return runStart(text, end, wordReach, isWordByte) }

// isDotted reports whether text[start:end] has a dot before its last byte.
func isDotted(text []byte, start, end int) bool {
	return end > start && bytes.IndexByte(text[start:end-1], '.') >= 0
}

// followsSlashesOrAt reports whether the word that starts at text[start] is where a URL or an email has its host.
func followsSlashesOrAt(text []byte, start int) bool {
	return endsIn(text[:start], "//") || endsIn(text[:start], "@")
}

// notANumber is what number returns for other text.
const notANumber = -1

// number reads n digits of a base up to 16 at text[i].
func number(text []byte, i, n int, base rune) (value rune) {
	if i+n > len(text) {
		return notANumber
	}
	for _, c := range text[i : i+n] {
		digit := rune(hexValues[c])
		if digit < 0 || digit >= base || value > 1<<24 {
			return notANumber
		}
		value = value*base + digit
	}
	return value
}

// hexByte reads two hexadecimal digits at text[i].
func hexByte(text []byte, i int) (c byte, ok bool) {
	if i+2 > len(text) {
		return 0, false
	}
	high, low := hexValues[text[i]], hexValues[text[i+1]]
	return byte(high)<<4 | byte(low), high|low >= 0
}

var hexValues = digitValues("0123456789abcdef", "0123456789ABCDEF")

// digitValues returns each byte's index in one of the alphabets, or -1.
func digitValues(alphabets ...string) *[256]int8 {
	var values [256]int8
	for c := range values {
		values[c] = -1
	}
	for _, alphabet := range alphabets {
		for value, c := range []byte(alphabet) {
			values[c] = int8(value)
		}
	}
	return &values
}

func byteRange(first, last byte) string {
	var members []byte
	for c := int(first); c <= int(last); c++ {
		members = append(members, byte(c))
	}
	return string(members)
}

// LastIndexByte is bytes.LastIndexByte for a rare byte. It searches forward, since only that is vectorized.
func LastIndexByte(text []byte, c byte) int {
	last := -1
	for {
		n := bytes.IndexByte(text[last+1:], c)
		if n < 0 {
			return last
		}
		last += 1 + n
	}
}
