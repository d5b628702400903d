package lex

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// A wordChar is a decoded character of the word before an anchor.
type wordChar struct {
	r     rune
	start int32
	via   record.Via // with that of the noise after it
}

// A word is the run of characters that ends at an anchor.
type word struct {
	chars       []wordChar
	isInPattern bool        // the dot after it is escaped, as in a regular expression
	before      [2]wordChar // what precedes it, nearest first; r is escape.Stop where unknown
}

// An alphabet says whether a word may hold letters past ASCII.
type alphabet bool

const (
	asciiOnly       alphabet = false
	withWideLetters alphabet = true
)

// wordBefore reads the characters of the classes and the alphabet that end at
// text[end], starting no earlier than limit. It reports false if text[end] lies
// within an escape. The word is valid until the next call.
//
// Escapes can only be read forward, so it backs up to a byte that is part of
// none, and decodes from there.
func (l *Lexer) wordBefore(end, limit int, classes charClass, alphabet alphabet) (w word, ok bool) {
	i := l.backUp(end, max(limit, 0), classes)
	w = word{chars: l.word[:0], before: [2]wordChar{l.rawChar(i - 1), l.rawChar(i - 2)}}
	for i < end {
		if isByte(l.text[i], alnum) {
			w.chars = append(w.chars, wordChar{r: rune(l.text[i]), start: int32(i)})
			i++
			continue
		}
		c := l.at(i)
		char := wordChar{r: c.R, start: int32(i), via: c.Via}
		switch {
		case c.R == escape.Noise:
			w.addNoise(c.Via)
		case is(c.R, classes), alphabet == withWideLetters && isWideLetter(c.R):
			w.chars = append(w.chars, char)
		default: // the word starts after c at the earliest
			w.dropFirst(len(w.chars))
			w.pushBefore(char)
			w.chars = l.word[:0]
		}
		i = c.End
	}
	return w, i == end
}

// backUp returns a position, no earlier than limit, from which the word before text[end] can be decoded.
func (l *Lexer) backUp(end, limit int, classes charClass) int {
	i := end
	for i > limit {
		c := l.text[i-1]
		if isByte(c, alnum) {
			i--
			continue
		}
		if !l.mayPrecede(i-1, classes) {
			break
		}
		i--
		isEscapeOpener := c == '%' || c == '&' || c == '='
		if isEscapeOpener && l.isWordBoundary(i, classes) {
			break
		}
	}
	return i
}

// isWordBoundary reports whether the "%", "&" or "=" at text[i] starts a character
// that is no part of a word. Only the later bytes of an encoded character put these within an escape.
func (l *Lexer) isWordBoundary(i int, classes charClass) bool {
	if escape.MayContinue(l.text, i) {
		return false
	}
	r := l.at(i).R
	isASCII := 0 <= r && r < utf8.RuneSelf
	return isASCII && !is(r, classes) && !isSlash(r)
}

// mayPrecede reports whether text[i] could be part of a word or of an escape before it.
func (l *Lexer) mayPrecede(i int, classes charClass) bool {
	switch c := l.text[i]; c {
	case '\n', '\t':
		return isInSoftBreak(l.text, i)
	case ' ':
		return l.finds.defanged && !IsBreak(l.text, i) || isInSoftBreak(l.text, i)
	case '/', '\'', '_', ':', '@':
		isEscaped := i > 0 && l.text[i-1] == '\\'
		return isEscaped || isByte(c, classes)
	default:
		return isByte(c, classes|escapePart)
	}
}

// rawChar returns text[i] without decoding it.
func (l *Lexer) rawChar(i int) wordChar {
	if i < 0 {
		return wordChar{r: escape.Stop}
	}
	return wordChar{r: rune(l.text[i]), start: int32(i)}
}

func (w *word) addNoise(via record.Via) {
	if len(w.chars) > 0 {
		w.chars[len(w.chars)-1].via |= via
	}
}

func (w *word) pushBefore(c wordChar) { w.before = [2]wordChar{c, w.before[0]} }

// dropFirst takes n characters off the word's start.
func (w *word) dropFirst(n int) {
	for _, c := range w.chars[max(n-len(w.before), 0):n] {
		w.pushBefore(c)
	}
	w.chars = w.chars[n:]
}

// keepLast shortens the word to n characters at most.
func (w *word) keepLast(n int) { w.dropFirst(max(len(w.chars)-n, 0)) }

// dropUnspaced takes off a sentence in an unspaced script that runs into an
// ASCII word, as in 请访问example.com.
func (w *word) dropUnspaced() {
	for i := len(w.chars) - 1; i > 0; i-- {
		if is(w.chars[i].r, alnum) && isUnspaced(w.chars[i-1].r) {
			w.dropFirst(i)
			return
		}
	}
}

// start returns the position of a word that is not empty.
func (w *word) start() int32 { return w.chars[0].start }

func (w *word) via() (via record.Via) {
	for _, c := range w.chars {
		via |= c.via
	}
	return via
}
