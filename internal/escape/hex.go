package escape

import "unicode/utf8"

const (
	notHex     = -1
	byteDigits = 2 // hexadecimal digits in a byte
)

func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c|caseBit && c|caseBit <= 'f' }

// hex reads n hexadecimal digits at text[i:], or returns notHex.
func hex(text []byte, i, n int) (value rune) {
	if i+n > len(text) {
		return notHex
	}
	for _, c := range text[i : i+n] {
		switch lower := c | caseBit; {
		case '0' <= c && c <= '9':
			value = value<<4 | rune(c-'0')
		case 'a' <= lower && lower <= 'f':
			value = value<<4 | rune(lower-'a'+10)
		default:
			return notHex
		}
	}
	return value
}

// encodedRune reads one UTF-8 character whose bytes are each written as prefix
// and two hexadecimal digits. A byte that is no character gives utf8.RuneError,
// and end is i if there is no such byte.
func encodedRune(text []byte, i int, prefix string) (r rune, end int) {
	var encoded [utf8.UTFMax]byte
	ends := [1 + utf8.UTFMax]int{i} // ends[n] is where the first n bytes end in text
	n := 0
	for at := i; !utf8.FullRune(encoded[:n]) && hasPrefix(text, at, prefix); {
		b := hex(text, at+len(prefix), byteDigits)
		if b == notHex {
			break
		}
		at += len(prefix) + byteDigits
		if n == 0 && b < utf8.RuneSelf {
			return b, at
		}
		encoded[n] = byte(b)
		n++
		ends[n] = at
		if prefix == "=" { // mailers break lines between the bytes of a character too
			at = SoftBreakEnd(text, at)
		}
	}
	r, size := utf8.DecodeRune(encoded[:n])
	return r, ends[size]
}

// MayContinue reports whether the "%" or "=" at text[i] could encode a byte within a UTF-8 character.
func MayContinue(text []byte, i int) bool {
	b := hex(text, i+1, byteDigits)
	return b != notHex && !utf8.RuneStart(byte(b))
}
