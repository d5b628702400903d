package lex

import (
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/reading"
)

// A linkTerm is a character's part in ending a URL: the Link_Term property of UTS 58.
type linkTerm uint8

const (
	termInclude linkTerm = iota // belongs to the URL
	termHard                    // ends it
	termSoft                    // belongs to it only if more follows
	termOpen                    // opens a bracket
	termClose                   // belongs to it only if it closes one
)

func linkTermOf(r rune) linkTerm {
	if r < utf8.RuneSelf {
		switch {
		case r < 0 || is(r, terminator):
			return termHard
		case is(r, sentence):
			return termSoft
		case is(r, opener):
			return termOpen
		case is(r, closer):
			return termClose
		}
		return termInclude
	}
	switch {
	case unicode.IsLetter(r):
		return termInclude
	case unicode.IsSpace(r), unicode.IsControl(r), isCJKPunctuation(r), unicode.In(r, unicode.Co, unicode.Cs):
		return termHard
	case unicode.In(r, unicode.Terminal_Punctuation, unicode.Pi, unicode.Pf, unicode.Quotation_Mark), isDirectionMark(r), r == zeroWidthSpace, r == byteOrderMark:
		return termSoft
	case unicode.Is(unicode.Ps, r):
		return termOpen
	case unicode.Is(unicode.Pe, r):
		return termClose
	}
	return termInclude
}

// openingOf returns the bracket that r closes.
func openingOf(r rune) rune {
	switch r {
	case ']':
		return '['
	case '}':
		return '{'
	case '⦐': // Unicode crosses these two pairs
		return '⦍'
	case '⦎':
		return '⦏'
	}
	return r - 1
}

// endsURL reports whether c, taken as a delimiter, ends a URL wherever it stands.
func endsURL(c reading.Char, level uint8, rule endRule) bool {
	switch c.R {
	case '\'':
		return rule&atApostrophe != 0
	case '&':
		return c.Depth() < level || rule&atAmpersand != 0
	case '+': // a space, in the query that holds an encoded URL
		return c.Depth() < level
	}
	return linkTermOf(c.R) == termHard
}
