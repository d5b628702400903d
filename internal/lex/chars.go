package lex

import (
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// at returns the character at text[i].
func (l *Lexer) at(i int) reading.Char { return l.unlessDelimiter(l.reading.At(i)) }

// before returns the character that ends at text[i], and its start.
func (l *Lexer) before(i int) (c reading.Char, start int) {
	c, start = l.reading.Before(i)
	return l.unlessDelimiter(c), start
}

// runeBefore is before for a caller that only looks.
func (l *Lexer) runeBefore(i int) rune {
	c, _ := l.before(i)
	return c.R
}

func (l *Lexer) unlessDelimiter(c reading.Char) reading.Char {
	if c.R == rune(l.config.Delimiter) && c.R != 0 && !c.IsEscaped() {
		c.R = reading.Stop
	}
	return c
}

// isWritten reports whether some character of a name was written in one of the given ways.
func (l *Lexer) isWritten(name hostText, via record.Via) bool {
	return !l.reading.IsPlain() && l.reading.Via(name.start(), name.end)&via != 0
}

// firstWritten returns the first byte with which the character at text[i] was written.
func (l *Lexer) firstWritten(i int) byte { return l.reading.Source()[l.reading.Start(i)] }

// limitAfter returns the end of the longest candidate that starts at text[start].
func (l *Lexer) limitAfter(start int) int {
	if !l.isLongReading {
		return start + MaxMatch
	}
	return l.reading.After(start, MaxMatch)
}
