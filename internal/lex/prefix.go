package lex

import (
	"bytes"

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

// prefixPairs lists how prefixEvents start. It takes the first bytes of the escapes that may be within a prefix, and of all
// escapes. The "//" and "www" of a URL are left out, since the event at its colon comes first.
func prefixPairs(withinPrefix, anyEscape string) []guardedPair {
	const w, spaces, utf16 = "wW", " \t\r\n", "\x00"
	return []guardedPair{
		{simd.AllBut("/"), simd.Pair{First: w, Second: w, Third: w}},                             // www.a.com
		{simd.AllBut("/"), simd.Pair{First: "/", Second: w, Third: w}},                           // x/www.a.com
		{simd.AllBut(":"), simd.Pair{First: "/", Second: "/", Third: simd.AllBut(spaces + "/")}}, // //a.com
		{"", simd.Pair{First: ")}", Second: ".", Third: simd.AllBut(spaces + ascii.Digits)}},     // //{{ x }}.a.com
		{"", simd.Pair{First: ")}", Second: anyEscape}},                                          // //{{ x }}[.]a.com
		{"", simd.Pair{First: w, Second: w, Third: withinPrefix + utf16}},                        // ww%77.a.com
		{"", simd.Pair{First: w + "/", Second: withinPrefix + utf16}},                            // /%2Fa.com
	}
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

// trySlashesAfter tries the rest of the word of a colon that has had its turn, if a slash follows it.
func (l *Lexer) trySlashesAfter(colon, to int) {
	if slash := colon + 1; l.finds.byPrefixes && slash < to && l.text[slash] == '/' {
		l.visited = slash
		l.tryPrefixedWord(slash, to)
	}
}

// tryCutWord tries the rest of a word that started before text[from], since its prefix may be there.
func (l *Lexer) tryCutWord(from, to int) {
	if l.finds.byPrefixes && 0 < from && from < to && !reading.IsBreak(l.text, from) {
		l.tryPrefixedWord(from, to)
	}
}

// tryUnfinishedWord tries a word that goes on past text[to], since its dots so far may bear on a later prefix.
func (l *Lexer) tryUnfinishedWord(from, to int) {
	if l.finds.byPrefixes && max(from, l.visited) < to && to < len(l.text) && !reading.IsBreak(l.text, to) {
		l.line -= int32(linesBetween(l.text, to-1, to))
		l.tryPrefixedWord(to-1, to)
	}
}
