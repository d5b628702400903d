package lex

import (
	"slices"

	"github.com/domscan/domscan/internal/simd"
)

// Most URLs of a log have a host that has come up often. Whoever takes the hits may say so of one.
// A later URL that is written just like it, up to its path, then costs a hash and a compare, and becomes no Hit.

// A Repeat stands in for a hit. Its contract is that the scan would otherwise have given a web URL
// with this Anchor and Line, and with the host of the hit that was remembered with this Key.
type Repeat struct {
	Anchor, Line int32
	Key          uint64
}

// Remember lets later URLs with the host of a hit that is being visited go to OnRepeats. It may do nothing. The key is not 0.
func (l *Lexer) Remember(h *Hit, key uint64) {
	if h.isUsualURL && h.Decoded == nil && !l.finds.byTokens {
		l.scanner.memo.Put(l.text, event{At: h.Anchor, Run: uint16(len(h.Host))}, key)
	}
}

// Forget undoes every Remember.
func (l *Lexer) Forget() { l.scanner.memo.Clear() }

// takeRepeats takes the events at the front that were remembered and are plainly in no URL, and returns how many.
func (l *Lexer) takeRepeats(events []event) (taken int) {
	if events[0].Memo == 0 || !l.hasFastMargins(int(events[0].At)) {
		return 0
	}
	used := len(l.repeats)
	l.repeats = slices.Grow(l.repeats, len(events))
	repeats := l.repeats[used:][:len(events)]
	outerLine, outerAt := l.overlap.outerPosition()
	for i := range events {
		e := &events[i]
		if e.Memo == 0 {
			break
		}
		if e.Line <= outerLine && !l.isPlainlyPast(outerAt, l.webSchemeStart(e.At)) {
			break
		}
		r := &repeats[i]
		r.Anchor, r.Line, r.Key = e.At, e.Line, l.scanner.memo.Value(e)
		outerLine, outerAt = e.Line, e.At+simd.RunStart+int32(e.Run)
		taken++
	}
	if taken > 0 {
		l.repeats = l.repeats[:used+taken]
		l.enter(&Hit{Start: l.webSchemeStart(events[taken-1].At), Path: outerAt}, outerLine)
		l.overlap.claim(int(outerAt))
	}
	return taken
}

// webSchemeStart returns where the http or https before a colon starts.
func (l *Lexer) webSchemeStart(colon int32) int32 {
	return colon - int32(webSchemeLength(l.text[colon-fastLead:]))
}

// takeBack drops the hits and the repeats of the block in hand whose anchors are from text[from] on.
func (l *Lexer) takeBack(from int) {
	for len(l.hits) > l.escaped.firstHit && int(l.hits[len(l.hits)-1].Anchor) >= from {
		l.hits = l.hits[:len(l.hits)-1]
	}
	inBlock := max(from, l.escaped.own.from)
	for len(l.repeats) > 0 && int(l.repeats[len(l.repeats)-1].Anchor) >= inBlock {
		l.repeats = l.repeats[:len(l.repeats)-1]
	}
}
