package lex

import (
	"math"

	"github.com/domscan/domscan/internal/record"
)

// overlap is what the lexer remembers of earlier candidates, so that a URL
// outranks an email, and an email a bare name. Only this file writes it.
type overlap struct {
	claimedEnd int    // the end of the last host or finished URL; nothing but a scheme starts before it
	triedEnd   int    // the end of the last word that was tried as a bare name
	outer      walker // the URL that the lexer is in
	inner      walker // the last URL that is nested in outer
}

// unknownLine stands for the line of a URL's path where that was not counted. No line is past it.
const unknownLine = math.MaxInt32

// reset forgets everything, as at a break.
func (o *overlap) reset() {
	o.claimedEnd = 0
	o.triedEnd = 0
	o.outer.live = false
	o.outer.end = 0
	o.inner.live = false
}

// claim keeps emails and bare names from starting before text[end].
func (o *overlap) claim(end int) { o.claimedEnd = max(o.claimedEnd, end) }

// markTried keeps the further dots of the word that ends at text[end] from being tried again.
func (o *overlap) markTried(end int) { o.triedEnd = end }

func (o *overlap) isClaimed(i int) bool { return i < o.claimedEnd }

// firstNameStart returns the earliest position at which a bare name may start.
func (o *overlap) firstNameStart() int { return max(o.claimedEnd, o.triedEnd) }

// enter makes h the URL that the lexer is in. line is that on which its path
// starts, or unknownLine.
func (l *Lexer) enter(h *Hit, line int32) {
	l.overlap.outer.start(h, line, l.limitAfter(int(h.Start)))
	l.overlap.inner.live = false
}

// enterNested marks h as nested in the outer URL, which adds to the rules for its end.
func (o *overlap) enterNested(h *Hit, line int32, limit int) {
	h.Via |= record.Nested
	h.ends |= atScheme | o.outer.ends&atApostrophe
	if o.outer.part != inPath && o.outer.level == h.Level {
		h.ends |= atAmpersand
	}
	o.outer.limit = limit // so that being nested depends only on the text nearby
	o.inner.start(h, line, limit)
}

// outerPosition returns the line of the outer URL's path, and how far that has been walked.
// If there is no such URL, every line is after it.
func (o *overlap) outerPosition() (line, at int32) {
	if !o.outer.live {
		return math.MinInt32, 0
	}
	return o.outer.line, int32(o.outer.at)
}

// leavePassedURL ends the outer URL, without a walk to its end, if a candidate is plainly
// past it, given the candidate's line, where it starts and the byte before it.
func (o *overlap) leavePassedURL(line int32, start int, before byte) {
	outer := &o.outer
	if line > outer.line || outer.at < start && isByte(before, terminator) {
		outer.live = false
	}
}

// isOutsideURL reports whether a candidate is plainly in no URL, after leavePassedURL.
func (o *overlap) isOutsideURL(line int32, start int, before byte) bool {
	o.leavePassedURL(line, start, before)
	return !o.outer.live
}

// reaches reports whether the outer or the inner URL goes on to text[i]. One
// that has a scheme and ends earlier claims all its text.
func (l *Lexer) reaches(w *walker, i int) bool {
	if w.live {
		l.walk(w, i+1, false)
	}
	if !w.live && w.hasScheme() {
		l.overlap.claim(w.end)
	}
	return w.live
}

// openURL enters a URL that has a scheme, as a nested one if it starts within another.
func (l *Lexer) openURL(h *Hit, line int32) {
	outer := &l.overlap.outer
	if outer.live && outer.hasScheme() && l.reaches(outer, int(h.Start)) {
		l.overlap.enterNested(h, line, l.limitAfter(int(h.Start)))
	} else {
		l.enter(h, line)
	}
}

// A nesting says how an email or a bare name lies in a URL, which decides if it is reported.
type nesting uint8

const (
	notNested     nesting = iota
	nestedInQuery         // where --find bare looks, and where a defanged name is found
	outranked             // anywhere else in a URL
)

// isReported reports whether a scheme-less candidate that is nested so is part of the likelier reading.
func (l *Lexer) isReported(n nesting, isDefanged bool) bool {
	return n == notNested || n == nestedInQuery && (l.finds.bare || isDefanged && l.finds.defanged)
}

// nestingOfName returns the nesting of a scheme-less candidate at text[i].
func (l *Lexer) nestingOfName(i int) nesting {
	outer, inner := &l.overlap.outer, &l.overlap.inner
	switch {
	case !l.reaches(outer, i):
		return notNested
	case outer.part != inQuery:
		return outranked
	case inner.live && l.reaches(inner, i) && inner.part != inQuery:
		return outranked
	}
	return nestedInQuery
}

// nestingOfEmail is the same for an email, which only a URL with a scheme outranks.
func (l *Lexer) nestingOfEmail(i int) nesting {
	if !l.overlap.outer.hasScheme() {
		return notNested
	}
	nesting := l.nestingOfName(i)
	if !l.isReported(nesting, false) {
		return outranked
	}
	return nesting
}
