package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/view"
)

func hasSuffixFold(text []byte, suffix string) bool {
	return len(text) >= len(suffix) && bytes.EqualFold(text[len(text)-len(suffix):], view.Bytes(suffix))
}

// cutAnySuffix returns text without the first of the suffixes that it ends in.
func cutAnySuffix(text []byte, suffixes ...string) ([]byte, bool) {
	for _, suffix := range suffixes {
		n := len(text) - len(suffix)
		// The last byte settles nearly every call.
		if n >= 0 && text[len(text)-1] == suffix[len(suffix)-1] && string(text[n:]) == suffix {
			return text[:n], true
		}
	}
	return text, false
}

// endsInClass reports whether the last byte of text is of one of the classes.
func endsInClass(text []byte, classes charClass) bool {
	return len(text) > 0 && isByte(text[len(text)-1], classes)
}
