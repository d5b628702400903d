package escape

import (
	"unicode/utf16"

	"github.com/domscan/domscan/internal/record"
)

// MaxBackslashes is the longest run that opens one escape: JSON within JSON within JSON.
const MaxBackslashes = 7

// backslash reads an escape of JSON, or of the string literals that resemble it.
func backslash(text []byte, opener Char) Char {
	start := opener.End - 1
	i := opener.End // after the run of backslashes
	for i < len(text) && text[i] == '\\' && i-start < MaxBackslashes {
		i++
	}
	if i == len(text) {
		return opener
	}
	switch text[i] {
	case '/', '"', '\'':
		return backslashed(rune(text[i]), i+1)
	case 'u':
		r, end := utf16Rune(text, i+1)
		if r != notHex {
			return backslashed(r, end)
		}
	}
	if i-start > 1 { // \\nas.example.com is a path, not a line break
		return backslashed('\\', start+len(`\\`))
	}
	switch {
	case text[i] == 'n' || text[i] == 'r' || text[i] == 't':
		return backslashed('\n', i+1) // all three only end a match
	case text[i] == 'x':
		r, end := encodedRune(text, start, `\x`)
		if end > start {
			return backslashed(r, end)
		}
	case hasPrefix(text, i, "033["):
		return backslashed(esc, i+len("033"))
	case hasPrefix(text, i, "e["):
		return backslashed(esc, i+len("e"))
	}
	return opener
}

func backslashed(r rune, end int) Char { return Char{R: r, Via: record.JSON, End: end} }

// utf16Rune reads the digits of a \u escape at text[i:], and a second escape if
// the two are a surrogate pair. r is notHex if the digits are missing.
func utf16Rune(text []byte, i int) (r rune, end int) {
	const (
		unitDigits        = 4
		firstLowSurrogate = 0xDC00
	)
	r = hex(text, i, unitDigits)
	end = i + unitDigits
	if !utf16.IsSurrogate(r) || !hasPrefix(text, end, `\u`) {
		return r, end
	}
	second := end + len(`\u`)
	low := hex(text, second, unitDigits)
	if low < firstLowSurrogate {
		return r, end
	}
	return utf16.DecodeRune(r, low), second + unitDigits
}
