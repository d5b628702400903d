package escape

import "unicode/utf8"

const (
	notHex     = -1
	byteDigits = 2 // hexadecimal digits in a byte
)

func isHexDigit(c byte) bool { return hexValues[c] != notHex }

// hex reads n hexadecimal digits at text[i:], or returns notHex.
func hex(text []byte, i, n int) (value rune) {
	if i+n > len(text) {
		return notHex
	}
	for _, c := range text[i : i+n] {
		value = value<<4 | rune(hexValues[c]) // which stays negative once it is
	}
	return max(value, notHex)
}

var hexValues = func() (values [256]int8) {
	for c := range values {
		values[c] = notHex
	}
	for value := range 16 {
		values["0123456789abcdef"[value]] = int8(value)
		values["0123456789ABCDEF"[value]] = int8(value)
	}
	return values
}()

// encodedRune reads one UTF-8 character whose bytes are each written as prefix
// and two hexadecimal digits. A byte that is no character gives utf8.RuneError,
// and end is i if there is no such byte.
func encodedRune(text []byte, i int, prefix string) (r rune, end int) {
	first, end := encodedByte(text, i, prefix)
	switch {
	case first == notHex:
		return utf8.RuneError, i
	case first < utf8.RuneSelf:
		return first, end
	}
	encoded, n := [utf8.UTFMax]byte{byte(first)}, 1
	at := end
	for !utf8.FullRune(encoded[:n]) {
		if prefix == "=" { // mailers break lines between the bytes of a character too
			at = SoftBreakEnd(text, at)
		}
		var b rune
		b, at = encodedByte(text, at, prefix)
		if b == notHex || utf8.RuneStart(byte(b)) {
			return utf8.RuneError, end
		}
		encoded[n] = byte(b)
		n++
	}
	r, size := utf8.DecodeRune(encoded[:n])
	if size < n {
		return utf8.RuneError, end
	}
	return r, at
}

// encodedByte reads a prefix of up to three bytes and two hexadecimal digits at text[i], or returns notHex.
func encodedByte(text []byte, i int, prefix string) (b rune, end int) {
	end = i + len(prefix) + byteDigits
	if end > len(text) || text[i] != prefix[0] || text[end-byteDigits-1] != prefix[len(prefix)-1] || len(prefix) > 2 && text[i+1] != prefix[1] {
		return notHex, i
	}
	return max(rune(hexValues[text[end-2]])<<4|rune(hexValues[text[end-1]]), notHex), end
}

// MayContinue reports whether the "%" or "=" at text[i] could encode a byte within a UTF-8 character.
func MayContinue(text []byte, i int) bool {
	b := hex(text, i+1, byteDigits)
	return b != notHex && !utf8.RuneStart(byte(b))
}
