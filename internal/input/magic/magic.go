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

// HasControl reports whether a head has a control character other than white space and the escape of colours.
func HasControl(head []byte) bool {
	return slices.ContainsFunc(head, func(c byte) bool { return c < ' ' && strings.IndexByte("\t\n\r\f\x1b", c) < 0 })
}

// StartsAsUTF8 is utf8.Valid for a head, which may end within a character.
func StartsAsUTF8(head []byte) bool {
	for len(head) > 0 && utf8.FullRune(head) {
		r, size := utf8.DecodeRune(head)
		if r == utf8.RuneError && size == 1 {
			return false
		}
		head = head[size:]
	}
	return true
}

// IsText reports whether a head is UTF-8 without control characters.
func IsText(head []byte) bool { return !HasControl(head) && StartsAsUTF8(head) }

// IsTextInAnyCodePage also takes a head that is longer than compressed data ever goes without a control character.
func IsTextInAnyCodePage(head []byte) bool {
	const longEnough = 128
	return !HasControl(head) && (len(head) >= longEnough || StartsAsUTF8(head))
}

// HasPrefix is Match for only whole signatures.
func HasPrefix(head []byte, signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool { return len(head) >= len(signature) && matchOne(head, signature) })
}

// MayStartWith reports whether head and one of the signatures agree as far as both go.
func MayStartWith(head []byte, signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool { return matchOne(head, signature[:min(len(head), len(signature))]) })
}
