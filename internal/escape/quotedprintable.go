package escape

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// quotedPrintable reads a soft line break, and the few escapes that are not
// also a plausible "key=value": =3D, =2E, =40 before an =2E, and characters past ASCII.
func (d Decoder) quotedPrintable(text []byte, opener Char) Char {
	start := opener.End - 1
	breakEnd := SoftBreakEnd(text, start)
	if breakEnd > start {
		return Char{R: Noise, Via: record.QuotedPrintable, End: breakEnd}
	}
	c := Char{Via: record.QuotedPrintable, End: opener.End + byteDigits}
	switch {
	case hasPrefix(text, start, "=3D"), hasPrefix(text, start, "=2E"):
		return quotedPunctuation(text, start)
	case (hasPrefix(text, start, "=0A") || hasPrefix(text, start, "=0D")) && startsWord(text, c.End):
		c.R = '\n'
	case hasPrefix(text, start, "=2e") && d&looseForms != 0 && isWithinName(text, start):
		c.R = '.'
	case hasPrefix(text, start, "=40") && startsWithLabelAndDot(text[c.End:]):
		c.R = '@'
	case !mayStartEncodedLetter(text, opener.End):
		return opener
	default:
		c.R, c.End = encodedRune(text, start, "=")
		if c.R < utf8.RuneSelf || c.R == utf8.RuneError {
			return opener
		}
	}
	return c
}

// mayStartEncodedLetter rules out nearly every value of a key: such a letter takes two escapes or more.
func mayStartEncodedLetter(text []byte, digits int) bool {
	return hasPrefix(text, digits+byteDigits, "=")
}

// quotedPunctuation reads =2E or =3D in either case, and white space, a quote or a bracket before a word.
// The result has no Via if none is at text[i].
func quotedPunctuation(text []byte, i int) Char {
	r := hex(text, i+len("="), byteDigits)
	isUpperCase := r != notHex && text[i+len("=2")] < 'a'
	dividesWords := isUpperCase && strings.ContainsRune("\t\n\r \"'(<>", r) && startsWord(text, i+len("=20"))
	if r != '.' && r != '=' && !dividesWords {
		return Char{}
	}
	return Char{R: r, Via: record.QuotedPrintable, End: i + len("=2E")}
}

// startsWord reports whether text[i] is a small letter, as the next digit of a number would not be.
func startsWord(text []byte, i int) bool { return i < len(text) && 'a' <= text[i] && text[i] <= 'z' }

// isWithinName reports whether the "=2e" at text[i] is more likely a name's dot than the start of a value, as in id=2eca.
func isWithinName(text []byte, i int) bool {
	const dot = "=2e"
	start, end := nameStart(text, i), nameEnd(text, i+len(dot))
	if hasPrefix(text, end, dot) || isDotted(text, start, i) && !isDotted(text, i, end) {
		return true
	}
	for start > max(i-maxName, 0) && isEncodedByte(text, start-1) {
		start = nameStart(text, start-1)
	}
	for end < i+maxName && isEncodedByte(text, end) {
		end = nameEnd(text, end+1)
	}
	return endsIn(text[:start], "//") || endsIn(text[:start], "@") || bytes.Count(text[start:end], []byte(dot)) > 1
}

func isEncodedByte(text []byte, i int) bool {
	return hasPrefix(text, i, "=") && hex(text, i+1, byteDigits) != notHex
}

func endsIn(text []byte, suffix string) bool { return bytes.HasSuffix(text, []byte(suffix)) }

// maxPadding is how many spaces and tabs may stand between a soft line break's "=" and the line's end.
const maxPadding = 8

func isPadding(c byte) bool { return c == ' ' || c == '\t' }

// SoftBreakEnd returns the end of the soft line break at text[i], or i.
func SoftBreakEnd(text []byte, i int) int {
	if !hasPrefix(text, i, "=") {
		return i
	}
	end := i + len("=")
	for end < min(len(text), i+len("=")+maxPadding) && isPadding(text[end]) {
		end++
	}
	if hasPrefix(text, end, "\r") {
		end++
	}
	if !hasPrefix(text, end, "\n") {
		return i
	}
	return end + len("\n")
}

// PaddedBreakStart returns the start of the soft line break that text[i] pads, or else i.
func PaddedBreakStart(text []byte, i int) int {
	start := i
	for start > max(i-maxPadding, 0) && isPadding(text[start]) {
		start--
	}
	if SoftBreakEnd(text, start) > i && start < i {
		return start
	}
	return i
}

// IsInSoftBreak reports whether the space, tab or LF at text[i] is part of a soft line break. It
// also reports true if the text ends before that is known.
func IsInSoftBreak(text []byte, i int) bool {
	start := i - 1
	for start > max(i-maxPadding-len("=\r"), 0) && (isPadding(text[start]) || text[start] == '\r') {
		start--
	}
	if start < 0 || text[start] != '=' {
		return false
	}
	mayGoOn := text[i] != '\n' && len(bytes.TrimLeft(text[i:min(len(text), i+maxPadding+len("\r\n"))], " \t\r")) == 0
	return mayGoOn || SoftBreakEnd(text, start) > i
}

// startsWithLabelAndDot reports whether text starts as "example=2E" does.
func startsWithLabelAndDot(text []byte) bool {
	n := 0
	for n < min(len(text), maxLabel) && (isAlnum(text[n]) || text[n] == '-') {
		n++
	}
	return hasPrefix(text, n, "=2E")
}
