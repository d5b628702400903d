package decode

import "unicode/utf8"

// Decoded bytes are text as far as they are characters of UTF-8 or of UTF-16.

// characterSize returns how many bytes the character at decoded[i] takes, or 0 if there is none.
func characterSize(decoded []byte, i int) int {
	if textBytes[decoded[i]] || decoded[i] == 0 {
		return 1
	}
	if _, size := utf8.DecodeRune(decoded[i:]); size > 1 {
		return size
	}
	if _, isUnit := unitAt(decoded, i); isUnit && decoded[i] != Unknown {
		return unitSize
	}
	before := byteAt(decoded, i-1)
	if endsUnit := decoded[i] <= lastUnitBlock && textBytes[before]; endsUnit && isUnitLetter(rune(decoded[i])<<8|rune(before)) {
		return 1
	}
	return 0
}

// textEnd returns the end of the text at decoded[i].
func textEnd(decoded []byte, i int) int {
	for i < len(decoded) {
		if textBytes[decoded[i]] {
			i++
			continue
		}
		size := characterSize(decoded, i)
		if size == 0 {
			break
		}
		i += size
	}
	return i
}

// textStart returns the start of the text that ends at decoded[i].
func textStart(decoded []byte, i int) int {
	for i > 0 {
		if textBytes[decoded[i-1]] {
			i--
			continue
		}
		size := 1
		for ; characterSize(decoded, i-size) != size; size++ {
			if size == min(i, utf8.UTFMax) || size >= unitSize && utf8.RuneStart(decoded[i-size]) {
				return i
			}
		}
		i -= size
	}
	return i
}
