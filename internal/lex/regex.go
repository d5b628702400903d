package lex

import (
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// A name with escaped dots is in a regular expression, so what stands before it has a meaning there.

// dropCharacterClass takes the letter of \b or \s off the start of a word.
func (w *word) dropCharacterClass() {
	if w.isInPattern && len(w.chars) > 1 && w.before[0].r == '\\' && strings.ContainsRune("AbBdDsSwW", w.chars[0].r) {
		w.dropFirst(1)
		w.before[0].r = ' '
	}
}

// isPieceOfPattern reports whether a name follows a group, a set or a repetition, as in e(x|ks)ample\.com.
func isPieceOfPattern(n *foundName) bool {
	return n.text.via&record.Backslash != 0 && strings.ContainsRune(")]}?+*", n.before[0].r)
}
