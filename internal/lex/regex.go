package lex

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// A name with escaped dots is in a regular expression, so what stands beside it has a meaning there.

const characterClasses = "AbBdDsSwW"

// afterCharacterClass passes over the letter of \b or \s at the start of the word text[start:dot].
func (l *Lexer) afterCharacterClass(start, dot int) int {
	if l.at(dot).IsBackslashed() && dot-start > 1 && l.runeBefore(start) == '\\' && strings.IndexByte(characterClasses, l.text[start]) >= 0 {
		return start + 1
	}
	return start
}

// followsCharacterClass reports whether afterCharacterClass has done that for a name.
func (l *Lexer) followsCharacterClass(name hostText) bool {
	return l.isWritten(name, record.Backslash) && l.runeBefore(name.start()-1) == '\\' && strings.ContainsRune(characterClasses, l.runeBefore(name.start()))
}

// isPieceOfPattern reports whether a name is only a part of what its pattern matches, as in e(x|ks)ample\.com.
func (l *Lexer) isPieceOfPattern(name hostText) bool {
	followsGroup := l.isWritten(name, record.Backslash) && strings.ContainsRune(")]}?+*", l.runeBefore(name.start()))
	return followsGroup || l.goesOnAsPattern(name)
}

// goesOnAsPattern reports whether a pattern matches more of a host after it, as in amazon\.co\.(uk|jp) and api\.dev\d+.
func (l *Lexer) goesOnAsPattern(name hostText) bool {
	if !l.isWritten(name, record.Backslash) {
		return false
	}
	c := l.at(name.end)
	next := l.at(c.End).R
	switch c.R {
	case '\\':
		return next == 'd' || next == 'w'
	case '[':
		return is(next, alnum)
	}
	return (c.R == '-' || c.R == '.' && c.IsBackslashed()) && strings.ContainsRune(`([.\`, next)
}

// followsPlaceholder reports whether a name's first label starts in a template's field, under a mask or in
// a control character, as in ${env}-api.example.com, exa***le.com and ^Iexample.com.
func (l *Lexer) followsPlaceholder(name hostText) bool {
	switch start := name.start(); l.runeBefore(start) {
	case '-':
		return strings.ContainsRune("}>)]*", l.runeBefore(start-1))
	case '^':
		return isUpper(rune(name.name[0])) // which may be that of ^I
	case '*':
		const longestMask = 16
		lead := bytes.TrimRight(l.text[max(start-longestMask, 0):start], "*")
		isEmphasized := l.at(name.end).R == '*'
		return endsInClass(lead, alnum) && !isEmphasized
	}
	return false
}
