package lex

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/simd"
)

// Where the only names that are looked for start with "www." or follow "//", as under a baseline, nearly every
// token is none. Stage 1 then selects those prefixes, and the general recognizers read the words that have one.

// prefixBytes are those at which a prefixEvent is. The brackets close a placeholder, before which the slashes may be in another word.
const prefixBytes = "wW/)}"

// A guardedPair is wanted only after some bytes, or after any if there are none.
type guardedPair struct {
	before string
	simd.Pair
}

// prefixPairs lists the starts of those events. It takes the first bytes of the escapes that may be within a prefix.
// A URL has none, since its colon stands for them.
func prefixPairs(escapes string) []guardedPair {
	const w = "wW"
	return []guardedPair{
		{allBut("/"), simd.Pair{First: w, Second: w, Third: w}},
		{allBut("/"), simd.Pair{First: "/", Second: w, Third: w}},
		{allBut(":"), simd.Pair{First: "/", Second: "/", Third: allBut(" \t\r\n/")}},
		{"", simd.Pair{First: ")}", Second: ".", Third: allBut(ascii.Digits + " \t\r\n")}},
		{"", simd.Pair{First: w, Second: w, Third: escapes + "\x00"}},
		{"", simd.Pair{First: prefixBytes, Second: escapes + "\x00"}},
	}
}

func allBut(bytes string) string {
	var others []byte
	for c := range 256 {
		if strings.IndexByte(bytes, byte(c)) < 0 {
			others = append(others, byte(c))
		}
	}
	return string(others)
}

// fastWWWName takes a name in lower case that starts with "www." at text[start], has a known ending by text[to], and stands alone.
func (l *Lexer) fastWWWName(start, to int) bool {
	const www = "www."
	if !l.hasFastMargins(start) || string(l.text[start:start+len(www)]) != www || !l.precedes(start-1, beforeEmail) {
		return false
	}
	end, dot := l.nameEnd(start), start+len("www")
	if end <= dot || end > to || !l.endsName(end) || l.text[end+1] == '@' || l.table.neighbours[l.text[dot+1]]&followsAnchor == 0 {
		return false
	}
	name := l.text[start:end]
	isKnown := l.endings.Of(l.config.List, l.text[:end], len(host.LastLabel(name))).IsKnown()
	if !isKnown || bytes.Contains(name, []byte("..")) || start < l.overlap.firstNameStart() || !l.overlap.isOutsideURL(l.line, start, l.text[start-1]) {
		return false
	}
	l.addPlainName(start, dot, end)
	l.visited = end
	return true
}

// tryPrefixedWord tries each anchor of the word around text[i] that has not had its turn, up to text[to].
func (l *Lexer) tryPrefixedWord(i, to int) {
	if !l.isPlainWord(i) {
		return
	}
	start, end := reading.WordStart(l.text, i, l.visited), reading.WordEnd(l.text, i+1, to)
	l.line -= int32(linesBetween(l.text, start, i))
	for at := start; at < end; at++ {
		switch l.text[at] {
		case '.', ':', '@':
			l.anchor(at)
		case '\n':
			l.line++
		}
	}
	l.visited = end
}

// trySlashesAfter does so for a colon that has had its turn, if no URL has claimed the slashes after it.
func (l *Lexer) trySlashesAfter(colon, to int) {
	if slash := colon + 1; l.finds.byPrefixes && slash < to && l.text[slash] == '/' {
		l.visited = slash
		l.tryPrefixedWord(slash, to)
	}
}

// tryCutWord does so for a word that started before text[from], since its prefix may be there.
func (l *Lexer) tryCutWord(from, to int) {
	if l.finds.byPrefixes && 0 < from && from < to && !reading.IsBreak(l.text, from) {
		l.tryPrefixedWord(from, to)
	}
}

// tryUnfinishedWord does so for a word that goes on past text[to], since its dots so far may bear on a later prefix.
func (l *Lexer) tryUnfinishedWord(from, to int) {
	if l.finds.byPrefixes && max(from, l.visited) < to && to < len(l.text) && !reading.IsBreak(l.text, to) {
		l.line -= int32(linesBetween(l.text, to-1, to))
		l.tryPrefixedWord(to-1, to)
	}
}
