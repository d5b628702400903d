// Package magic recognizes a format by the signature at the start of its content.
package magic

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// AnyByte is the wildcard in a signature.
const AnyByte = '?'

// longestAccident is the most printable bytes of a signature that a short text may match by chance.
const longestAccident = 4

// Match reports whether head starts with one of the signatures. Content that ends
// within a signature matches too, so that it is reported as truncated, unless what
// is left of it could be a word.
func Match(head []byte, signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool { return matchOne(head, signature) })
}

func matchOne(head []byte, signature string) bool {
	matchedBinary := false
	for i := range min(len(head), len(signature)) {
		want := signature[i]
		if want != AnyByte && head[i] != want {
			return false
		}
		if !isPrintable(want) {
			matchedBinary = true
		}
	}
	isWhole := len(head) >= len(signature)
	return isWhole || matchedBinary || len(head) > longestAccident
}

func isPrintable(c byte) bool { return ' ' <= c && c <= '~' }

// IsText reports whether a head is UTF-8 without control characters, but for white space and the escape of colours.
// It may end within a character.
func IsText(head []byte) bool {
	for len(head) > 0 && utf8.FullRune(head) {
		r, size := utf8.DecodeRune(head)
		isControl := r < ' ' && !strings.ContainsRune("\t\n\r\f\x1b", r)
		if isControl || r == utf8.RuneError && size == 1 {
			return false
		}
		head = head[size:]
	}
	return true
}
