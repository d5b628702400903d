package lex

import (
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// at returns the character at text[i].
func (l *Lexer) at(i int) escape.Char {
	if i == l.flip.at {
		return l.flip.char
	}
	c := l.decodeAt(i, l.decoder)
	if isSoftBreak(c) && !l.flip.joinsAllLines && !l.readSoftBreak(i, c.End).joins {
		return escape.Char{R: '=', End: i + 1}
	}
	return c
}

func isSoftBreak(c escape.Char) bool { return c.R == escape.Noise && c.Via == record.QuotedPrintable }

func (l *Lexer) decodeAt(i int, decoder escape.Decoder) escape.Char {
	if l.config.Delimiter != 0 && i < len(l.text) && l.text[i] == l.config.Delimiter {
		return escape.Char{R: escape.Stop, End: i + 1}
	}
	return decoder.At(l.text, i)
}

// next returns the first character from text[i] on that is not noise, and its start.
// The character's Via includes that of the noise.
func (l *Lexer) next(i int) (escape.Char, int) {
	if i < len(l.text) && !escape.Opens[l.text[i]] && l.text[i] != l.config.Delimiter {
		return escape.Char{R: rune(l.text[i]), End: i + 1}, i
	}
	var noise record.Via
	for range escape.MaxNoise {
		c := l.at(i)
		if c.R != escape.Noise {
			c.Via |= noise
			return c, i
		}
		noise |= c.Via
		i = c.End
	}
	return escape.Char{R: escape.Stop, End: i + 1}, i
}

// nextRune is next for a caller that only looks ahead.
func (l *Lexer) nextRune(i int) rune {
	c, _ := l.next(i)
	return c.R
}
