package lex

import (
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// A letter is a character of the word before an anchor.
type letter struct {
	r     rune
	start int32
	via   record.Via // with that of the noise after it
}

// A word is the run of characters that ends at an anchor.
type word struct {
	letters []letter
	before  [2]letter // what precedes it, nearest first; r is escape.Stop where unknown
}

// wordBefore reads the characters of the classes, and with wide those past ASCII
// too, that end at text[end], starting no earlier than limit. It reports false
// if text[end] lies within an escape.
//
// Escapes can only be read forward, so it backs up to a byte that is part of
// none, and decodes from there.
func (l *Lexer) wordBefore(end, limit int, classes uint16, wide bool) (w word, ok bool) {
	start := end
	for limit = max(limit, 0); start > limit && (class[l.text[start-1]]&alnum != 0 || l.mayPrecede(start-1, classes)); {
		if start--; l.text[start] == '%' || l.text[start] == '&' || l.text[start] == '=' {
			// Only the later bytes of an encoded character put these within an escape, so a boundary here ends the search.
			if c := l.at(start); !escape.MayContinue(l.text, start) && c.R >= 0 && c.R < 0x80 && !is(c.R, classes) && c.R != '/' && c.R != '\\' {
				break
			}
		}
	}
	w = word{letters: l.word[:0], before: [2]letter{l.rawLetter(start - 1), l.rawLetter(start - 2)}}
	i := start
	for i < end {
		if r := rune(l.text[i]); is(r, alnum) {
			w.letters = append(w.letters, letter{r, int32(i), 0})
			i++
			continue
		}
		c := l.at(i)
		switch {
		case c.R == escape.Noise && (c.Via != record.QuotedPrintable || !isVariable(w.letters)):
			if n := len(w.letters); n > 0 {
				w.letters[n-1].via |= c.Via
			}
		case is(c.R, classes) || wide && isWideLetter(c.R):
			w.letters = append(w.letters, letter{c.R, int32(i), c.Via})
		default:
			w.dropFirst(len(w.letters))
			w.letters, w.before = l.word[:0], [2]letter{{c.R, int32(i), c.Via}, w.before[0]}
		}
		i = c.End
	}
	return w, i == end
}

// mayPrecede reports whether text[i] could be part of a word or of an escape before it.
func (l *Lexer) mayPrecede(i int, classes uint16) bool {
	switch c := l.text[i]; c {
	case '\n':
		return isSoftBreak(l.text, i)
	case ' ':
		return l.Modes&Defanged != 0 && !IsBreak(l.text, i)
	case '/', '"', '\'':
		return class[c]&classes != 0 || i > 0 && l.text[i-1] == '\\' && c != '"'
	default:
		return class[c]&(classes|escapePart) != 0
	}
}

func (l *Lexer) rawLetter(i int) letter {
	if i < 0 {
		return letter{r: escape.Stop}
	}
	return letter{r: rune(l.text[i]), start: int32(i)}
}

// isVariable reports whether the word before "=" and a line break is the name of
// an empty variable, and not the first half of something.
func isVariable(word []letter) bool {
	for _, c := range word {
		if c.r != '_' && (c.r < 'A' || c.r > 'Z') {
			return false
		}
	}
	return len(word) > 0
}

// dropFirst takes n letters off the word's start.
func (w *word) dropFirst(n int) {
	for _, c := range w.letters[max(n-2, 0):n] {
		w.before = [2]letter{c, w.before[0]}
	}
	w.letters = w.letters[n:]
}

// dropUnspaced takes off a sentence in an unspaced script that runs into an
// ASCII word, as in 请访问example.com.
func (w *word) dropUnspaced() {
	for i := len(w.letters) - 1; i > 0; i-- {
		if is(w.letters[i].r, alnum) && isUnspaced(w.letters[i-1].r) {
			w.dropFirst(i)
			return
		}
	}
}

func (w *word) via() (via record.Via) {
	for _, c := range w.letters {
		via |= c.via
	}
	return via
}
