package escape

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// quotedPrintable reads a soft line break, and the few escapes that are not
// also a plausible "key=value": =3D, =2E, =40 before an =2E, and characters past ASCII.
func quotedPrintable(text []byte, opener Char) Char {
	start := opener.End - 1
	breakEnd := softBreakEnd(text, start)
	if breakEnd > start {
		return Char{R: Noise, Via: record.QuotedPrintable, End: breakEnd}
	}
	c := Char{Via: record.QuotedPrintable, End: opener.End + byteDigits}
	switch {
	case hasPrefix(text, start, "=3D"):
		c.R = '='
	case hasPrefix(text, start, "=2E"):
		c.R = '.'
	case hasPrefix(text, start, "=40") && startsWithLabelAndDot(text[c.End:]):
		c.R = '@'
	default:
		c.R, c.End = encodedRune(text, start, "=")
		if c.R < utf8.RuneSelf || c.R == utf8.RuneError {
			return opener
		}
	}
	return c
}

// softBreakEnd returns the end of the soft line break at text[i], or i.
func softBreakEnd(text []byte, i int) int {
	switch {
	case hasPrefix(text, i, "=\n"):
		return i + len("=\n")
	case hasPrefix(text, i, "=\r\n"):
		return i + len("=\r\n")
	}
	return i
}

// startsWithLabelAndDot reports whether text starts as "example=2E" does.
func startsWithLabelAndDot(text []byte) bool {
	const maxLabel = 63
	n := 0
	for n < min(len(text), maxLabel) && (isAlnum(text[n]) || text[n] == '-') {
		n++
	}
	return hasPrefix(text, n, "=2E")
}
