package lex

import "github.com/domscan/domscan/internal/idn"

// An alphabet says whether a word may hold letters past ASCII.
type alphabet uint8

const (
	asciiOnly alphabet = iota
	withWideLetters
	withUnreadableLetters // those too
)

// wordStart returns the start of the characters of the classes and the alphabet that end at text[end], no earlier than limit.
func (l *Lexer) wordStart(end, limit int, classes charClass, alphabet alphabet) int {
	limit = max(limit, 0)
	for end > limit {
		if isByte(l.text[end-1], alnum) {
			end--
			continue
		}
		c, start := l.before(end)
		isLetter := alphabet >= withWideLetters && idn.IsLetter(c.R) || alphabet == withUnreadableLetters && c.IsUnreadable()
		if start < limit || !isLetter && !is(c.R, classes) {
			break
		}
		end = start
	}
	return end
}

// afterUnspaced returns where the word text[start:end] starts without a sentence in an
// unspaced script that runs into ASCII, as in 请访问example.com.
func (l *Lexer) afterUnspaced(start, end int) int {
	for i := end - 1; i > start; i-- {
		if isByte(l.text[i], alnum) && !isByte(l.text[i-1], nameChar) && idn.IsUnspaced(l.runeBefore(i)) {
			return i
		}
	}
	return start
}
