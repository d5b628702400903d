package escape

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// encodedPercent opens a byte that was percent-encoded twice.
const encodedPercent = "%25"

// percent reads a character that was percent-encoded once or twice.
func percent(text []byte, opener Char) Char {
	start := opener.End - 1
	r := hex(text, opener.End, byteDigits)
	end := opener.End + byteDigits
	switch {
	case r == notHex:
		return opener
	case r >= utf8.RuneSelf:
		r, end = encodedRune(text, start, "%")
	case r == '%':
		inner, innerEnd := encodedRune(text, start, encodedPercent)
		if innerEnd > start {
			return Char{R: inner, Via: record.Percent, Depth: 2, End: innerEnd}
		}
	}
	return Char{R: r, Via: record.Percent, Depth: 1, End: end}
}
