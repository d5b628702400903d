package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// Quoted-printable: =2E, and the soft line break.
var quotedPrintableLayer = Layer{
	Via: record.QuotedPrintable,
	Openings: []Opening{
		{First: "=", Second: ascii.HexDigits, Third: ascii.HexDigits},
		{First: "=", Second: "4", Third: "0", MaySpellPrefix: true},
		{First: "=", Second: "\r\n"},
		{First: "=", Second: " \t", Third: " \t\r\n"},
	},
	Escape:      readQuotedPrintable,
	Odds:        oddsOfQuotedPrintable,
	MaySpanLine: mayEndQuotedLine,
	MayVanish:   true,
	IsOutermost: true,
}

const (
	// maxPadding is how many spaces and tabs may stand between a soft line break's "=" and the line's end.
	maxPadding = 8
	// maxQuotedLine is more than a line of quoted-printable has.
	maxQuotedLine = 80
)

func readQuotedPrintable(edits []Edit, text []byte, at int) []Edit {
	if end := SoftBreakEnd(text, at); end > at {
		return append(edits, Removal(at, end, record.QuotedPrintable))
	}
	c, isByte := hexByte(text, at+len("="))
	if !isByte || startsDecimalNumber(text, at+len("=")) {
		return edits
	}
	if r, end := quotedCharacter(text, at); end > at {
		return append(edits, runeEdit(at, end, record.QuotedPrintable, r))
	}
	// Encoders write capitals. So the =fa of host=facebook.com is no byte of some code page.
	if c >= utf8.RuneSelf && (isLower(text[at+1]) || isLower(text[at+2])) {
		return edits
	}
	return append(edits, ByteEdit(at, at+len("=2E"), record.QuotedPrintable, c))
}

// startsDecimalNumber reports whether text[i] starts as the value of src=192.168.0.1 does. No encoder
// writes that, and reading an escape there would find another address on every line of a firewall's log.
func startsDecimalNumber(text []byte, i int) bool {
	point := runEnd(text, i, len("192"), ascii.IsDigit)
	return text[i] != '0' && byteAt(text, point) == '.' && ascii.IsDigit(byteAt(text, point+1))
}

// quotedCharacter reads a character past ASCII, between whose bytes a mailer may have broken the line. end is at if there is none.
func quotedCharacter(text []byte, at int) (r rune, end int) {
	encoded := make([]byte, 0, utf8.UTFMax)
	for end = at; !utf8.FullRune(encoded); end += len("=C3") {
		end = SoftBreakEnd(text, end)
		c, isByte := hexByte(text, end+len("="))
		if !isByte || text[end] != '=' {
			return 0, at
		}
		encoded = append(encoded, c)
	}
	r, size := utf8.DecodeRune(encoded)
	if size == 1 {
		return 0, at
	}
	return r, end
}

// oddsOfQuotedPrintable takes the few escapes that are not also a plausible key=value.
func oddsOfQuotedPrintable(text []byte, edits []Edit) Odds {
	e := &edits[0]
	start, end := int(e.Start), int(e.End)
	switch written := string(text[start:min(end, start+len("=2E"))]); {
	case e.Size() == 0:
		return Joint
	case e.Size() > 1, written == "=3D", written == "=2E":
		return Likely
	case written == "=0A", written == "=0D":
		return likelyIf(isLower(byteAt(text, end)))
	case written == "=2e":
		return likelyIf(isWithinDottedWord(text, start))
	case written == "=40":
		return likelyIf(hasPrefix(text, runEnd(text, end, maxLabel, isLabelByte), "=2E"))
	case (e.First() >= utf8.RuneSelf || isLabelByte(e.First())) && followsSlashesOrAt(text, quotedWordStart(text, start)):
		return Unreadable
	}
	return Unlikely
}

// isWithinDottedWord reports whether the "=2e" at text[i] is more likely a dot than the start of a value, as in id=2eca.
func isWithinDottedWord(text []byte, i int) bool {
	const dot = "=2e"
	end := wordEnd(text, i+len(dot))
	if hasPrefix(text, end, dot) || isDotted(text, wordStart(text, i), i) && !isDotted(text, i, end) {
		return true
	}
	for end < i+wordReach && isQuotedByte(text, end) {
		end = wordEnd(text, end+1)
	}
	start := quotedWordStart(text, i)
	return followsSlashesOrAt(text, start) || bytes.Count(text[start:end], []byte(dot)) > 1
}

// quotedWordStart is wordStart for a word with escapes in it.
func quotedWordStart(text []byte, end int) int {
	start := wordStart(text, end)
	for start > end-wordReach && isQuotedByte(text, start-1) {
		start = wordStart(text, start-1)
	}
	return start
}

func isQuotedByte(text []byte, i int) bool {
	_, isByte := hexByte(text, i+1)
	return isByte && byteAt(text, i) == '='
}

// SoftBreakEnd returns the end of the soft line break at text[i], or i.
func SoftBreakEnd(text []byte, i int) int {
	if byteAt(text, i) != '=' {
		return i
	}
	end := runEnd(text, i+len("="), maxPadding, ascii.IsBlank)
	if byteAt(text, end) == '\r' {
		end++
	}
	if byteAt(text, end) != '\n' {
		return i
	}
	return end + len("\n")
}

// SoftBreakStart returns the start of the soft line break that holds the blank or the LF at text[i], or i.
func SoftBreakStart(text []byte, i int) int {
	start := runStart(text, i, maxPadding+len("\r"), func(c byte) bool { return ascii.IsBlank(c) || c == '\r' }) - 1
	if SoftBreakEnd(text, start) > i {
		return start
	}
	return i
}

// mayEndQuotedLine holds for a soft line break. It also holds for
// the line after one, which may end as another layer's line does once the two are joined.
func mayEndQuotedLine(text []byte) bool {
	line := text[:runStart(withoutCR(text), len(withoutCR(text)), maxPadding, ascii.IsBlank)]
	if endsIn(line, "=") {
		return true
	}
	tail := max(len(text)-maxQuotedLine, 0)
	lf := tail + LastIndexByte(text[tail:], '\n')
	return lf >= tail && SoftBreakStart(text, lf) < lf
}

// ContinuesQuotedLine reports whether text[i] follows a soft line break that cuts a word at the width of quoted-printable.
func ContinuesQuotedLine(text []byte, i int) bool {
	const width = 76
	if byteAt(text, i-1) != '\n' {
		return false
	}
	equals := SoftBreakStart(text, i-1)
	lineStart := runStart(text, equals, width, func(c byte) bool { return c != '\n' })
	return equals < i-1 && ascii.IsAlnum(byteAt(text, equals-1)) && equals-lineStart >= width-len("=3D=")
}
