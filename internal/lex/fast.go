package lex

import (
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
)

// Nearly every candidate is plain ASCII between plain neighbours. The fast recognizers
// read those without decoding, and decline anything else. They add no rule of their
// own: the tests compare the lexer with and without them.

// They read this far before and after an event, so they apply only where the text has that much.
const (
	fastLead   = 8
	fastMargin = 2 * host.MaxName
)

// suitsFastRecognizers reports whether a delimiter is none, or ends a plain candidate anyway.
func suitsFastRecognizers(delimiter byte) bool {
	switch delimiter {
	case 0, ',', ';', '|', '\t', ' ':
		return true
	}
	return false
}

func (l *Lexer) hasFastMargins(i int) bool { return i >= fastLead && i < l.fastLimit }

// surroundings returns the text from text[i] on as an array, to spare the bounds checks.
func (l *Lexer) surroundings(i int) *[128]byte { return (*[128]byte)(l.text[i : i+128 : i+128]) }

// precedes reports whether text[i] is a neighbour of the given kind, and does not end an escape.
func (l *Lexer) precedes(i int, kind neighbour) bool {
	kinds := l.table.neighbours[l.text[i]]
	return kinds&kind != 0 && (kinds&mayCloseEscape == 0 || reading.IsBreak(l.text, i))
}

// follows reports whether text[i] is a neighbour of the given kind, and does not start an escape.
func (l *Lexer) follows(i int, kind neighbour) bool {
	c := l.text[i]
	return l.table.neighbours[c]&kind != 0 && (!l.table.openings.Has(c, l.text[i+1]) || c == '<' && reading.IsBreak(l.text, i))
}

// endsName reports whether a scheme-less host plainly ends at text[i], with no port or path.
func (l *Lexer) endsName(i int) bool {
	if l.text[i] == ':' && l.text[i+1] == ' ' {
		i++
	}
	return l.follows(i, afterName)
}

// nameEnd returns the end of the plain name in lower case at text[start], or 0 if there is none.
func (l *Lexer) nameEnd(start int) int {
	n := l.table.names.Span(l.text[start : start+host.MaxName])
	end := start + n
	if n == 0 || n >= host.MaxName {
		return 0
	}
	if isByte(l.text[end], nameChar) || !isByte(l.text[end-1], alnum) {
		return 0
	}
	return end
}

// newHit adds a hit for the caller to complete in place. It has no port, and its authority is its host.
func (l *Lexer) newHit(start, anchor, hostStart, hostEnd int) *Hit {
	l.hits = append(l.hits, Hit{})
	h := &l.hits[len(l.hits)-1]
	h.Host = l.text[hostStart:hostEnd]
	h.Anchor = int32(anchor)
	h.Line = l.line
	h.Start = int32(start)
	h.Authority = int32(hostStart)
	h.HostStart = int32(hostStart)
	h.HostEnd = int32(hostEnd)
	h.Path = int32(hostEnd)
	return h
}
