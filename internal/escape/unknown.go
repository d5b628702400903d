package escape

import (
	"bytes"
	"unicode/utf8"
)

// MaxUnknown is the most that one unknown escape takes.
const MaxUnknown = 16

// UnknownEnd returns the end of what looks like an escape at text[i], but is none that a Decoder undoes,
// or else i. It may stand for a letter, so a name that it interrupts is not known.
func UnknownEnd(text []byte, i int) int {
	rest := text[i:min(len(text), i+MaxUnknown)]
	if len(rest) < len("[e]") {
		return i
	}
	switch rest[0] {
	case '\\':
		return i + unknownBackslash(rest)
	case '%':
		if rest[1] == 'u' && hex(rest, len("%u"), len("00e9")) != notHex {
			return i + len("%u00e9")
		}
	case '&':
		if n := nameLength(rest[1:]); n > 0 && hasPrefix(rest, 1+n, ";") {
			return i + len("&;") + n
		}
	case '[':
		if isLetter(rest[1]) && rest[2] == ']' {
			return i + len("[e]")
		}
	case '=':
		if b := hex(rest, len("="), byteDigits); b >= utf8.RuneSelf || b != notHex && isLabelByte(byte(b)) {
			return i + len("=E9")
		}
	}
	return i
}

// unknownBackslash returns the length of the \351, \u{e9}, \U000000e9 or cut \u00 with which text starts, or 0.
func unknownBackslash(text []byte) int {
	switch letter := text[1]; {
	case isOctalByte(text[1:]):
		return len(`\351`)
	case text[2] == '{' && (letter == 'u' || letter == 'x' || letter == 'N'):
		return bytes.IndexByte(text, '}') + 1
	case letter == 'U' && hex(text, len(`\U`), len("0000")) == 0:
		return len(`\U0000`)
	case letter == 'u' && isDigit(text[2]):
		return len(`\u0`)
	}
	return 0
}

// isOctalByte reports whether text starts with three octal digits that stand for a dot, or for a byte of a label.
func isOctalByte(text []byte) bool {
	const digits = 3
	value := 0
	for _, c := range text[:min(len(text), digits)] {
		if c < '0' || c > '7' {
			return false
		}
		value = value<<3 | int(c-'0')
	}
	isInName := value >= utf8.RuneSelf || value == '.' || isLabelByte(byte(value))
	return len(text) >= digits && value <= 0xFF && isInName
}

// HidesNameStart reports whether text[i] starts an unknown escape whose last bytes read as part of the name after it.
func HidesNameStart(text []byte, i int) bool {
	return (text[i] == '\\' || text[i] == '%') && UnknownEnd(text, i) > i
}
