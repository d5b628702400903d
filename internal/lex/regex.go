package lex

import (
	"bytes"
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

// isPieceOfPattern reports whether a name is only a part of what its pattern matches, as in e(x|ks)ample\.com.
func (l *Lexer) isPieceOfPattern(n *foundName) bool {
	followsGroup := n.text.via&record.Backslash != 0 && strings.ContainsRune(")]}?+*", n.before[0].r)
	return followsGroup || l.goesOnAsPattern(n.text)
}

// goesOnAsPattern reports whether a pattern matches more of a host after it, as in amazon\.co\.(uk|jp) and api\.dev\d+.
func (l *Lexer) goesOnAsPattern(name hostText) bool {
	if name.via&record.Backslash == 0 {
		return false
	}
	c, _ := l.next(name.end)
	next := l.nextRune(c.End)
	switch c.R {
	case '\\':
		return next == 'd' || next == 'w'
	case '[':
		return is(next, alnum)
	}
	return (c.R == '-' || c.R == '.' && c.Via&record.Backslash != 0) && strings.ContainsRune(`([.\`, next)
}

// followsPlaceholder reports whether a name's first label starts in a template's field, under a mask or in
// a control character, as in ${env}-api.example.com, exa***le.com and ^Iexample.com.
func (l *Lexer) followsPlaceholder(n *foundName) bool {
	switch n.before[0].r {
	case '-':
		return strings.ContainsRune("}>)]*", n.before[1].r)
	case '^':
		return isUpper(rune(n.text.name[0])) // which may be that of ^I
	case '*':
		const longestMask = 16
		lead := bytes.TrimRight(l.text[max(n.start-longestMask, 0):n.start], "*")
		isEmphasized := l.nextRune(n.text.end) == '*'
		return endsInClass(lead, alnum) && !isEmphasized
	}
	return false
}
