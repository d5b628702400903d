package lex

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/simd"
)

// A suspectFinder applies a Prefilter for one Lexer.
type suspectFinder struct {
	prefilter *Prefilter
	decoder   escape.Decoder
	openings  pairSet
	filter    *simd.Filter
	marks     []simd.Mark
	room      []event
	mayOpen   [256]uint8 // 1 for a byte that may be a suspect whatever is around it
	dotOffset int        // from a name's event to its dot
}

// wideLeads has a first byte of a UTF-8 character for each high nibble, which is all that the filter sees of it.
const wideLeads = "\xc3\xd0\xe3\xf0"

func newSuspectFinder(c *Config) *suspectFinder {
	p, openings := c.Prefilter, c.Decoder().Openings()
	f := &suspectFinder{
		prefilter: p, decoder: c.Decoder(), openings: pairSetOf(openings),
		marks: make([]simd.Mark, blockSize/simd.Stride+2), room: make([]event, blockSize),
	}
	for b := range f.mayOpen {
		if b >= utf8.RuneSelf || b == int(wrappedSlashes[0]) {
			f.mayOpen[b] = 1
		}
	}
	for _, pair := range escapePairs(openings) {
		for _, b := range []byte(pair.First) {
			f.mayOpen[b] = 1
		}
	}
	pairs := append(escapePairs(openings), utf16Anchors, simd.Pair{First: wrappedSlashes[:1], Second: wrappedSlashes[1:]})
	switch {
	case !p.wantsNames():
		pairs = append(pairs, anchorPairs(targets{}, openings)...)
	case p.hasFewBeforeDots():
		pairs = append(pairs, simd.Pair{First: wideLeads}, simd.Pair{First: p.beforeDots, Second: "."})
		f.dotOffset = 1
	default:
		pairs = append(pairs, simd.Pair{First: wideLeads}, simd.Pair{First: ".", Second: letters})
	}
	f.filter = simd.NewFilter(pairs, !c.Portable)
	return f
}

// joinDistance is the gap between two suspects that costs less to scan than to skip.
const joinDistance = 256

// find calls scan for each span of a window that holds a suspect, in order, and returns the
// number of LFs in the window's own part.
func (f *suspectFinder) find(w *Window, scan func(span)) (lines int) {
	// What makes the first or the last word a suspect may lie outside the window's own part.
	pending := span{from: w.From, to: nextBreak(w.Text, min(w.From+1, w.To), w.To)}
	add := func(suspect, line int) {
		if suspect-pending.to > joinDistance {
			if start := lastBreak(w.Text, pending.to, suspect); start > pending.to {
				scan(pending)
				pending = span{from: start, line: line - bytes.Count(w.Text[start:suspect], []byte{'\n'})}
			}
		}
		// Where suspects are dense, as in Russian prose, finding each costs more than scanning.
		// So a span that keeps growing takes in half as much again unseen.
		unseen := (suspect - pending.from) / 2
		pending.to = nextBreak(w.Text, min(suspect+1+unseen, w.To), w.To)
	}
	for from := w.From; from < w.To; from += blockSize {
		to := min(from+blockSize, w.To)
		if to <= pending.to {
			lines += bytes.Count(w.Text[from:to], []byte{'\n'})
			continue
		}
		marks, newlines := f.filter.Scan(w.Text[from:], to-from, f.marks)
		events := f.filter.Anchors(marks, event{At: int32(from), Line: int32(lines)}, f.room)
		for _, e := range f.keepLikely(w.Text, events) {
			if at := int(e.At); at >= pending.to && f.isSuspect(w.Text, at) {
				add(at, int(e.Line))
			}
		}
		lines += newlines
	}
	if last := w.To - 1; last >= pending.to {
		add(last, lines-bytes.Count(w.Text[last:w.To], []byte{'\n'}))
	}
	scan(pending)
	return lines
}

// keepLikely drops the dots whose quick signature is not wanted. It has no branch on that, so their cache misses overlap.
func (f *suspectFinder) keepLikely(text []byte, events []event) []event {
	p := f.prefilter
	if !p.wantsNames() {
		return events
	}
	kept := 0
	for _, e := range events {
		events[kept] = e
		start := int(e.At) + f.dotOffset - quickLabel
		end := start + len(dotWindow{})
		if start < 0 || end > len(text) {
			kept++
			continue
		}
		window := (*dotWindow)(text[start:end:end])
		word, mask := p.bitsOf(signature(window.label(), window.after()))
		isLikely := f.mayOpen[text[e.At]]
		if *word&mask == mask || text[e.At+1] == 0 {
			isLikely = 1
		}
		kept += int(isLikely)
	}
	return events[:kept]
}

func (f *suspectFinder) isSuspect(text []byte, i int) bool {
	p, dot := f.prefilter, i+f.dotOffset
	isAtEdge := dot < quickLabel || dot+afterDot >= len(text)
	switch first := text[i]; {
	case isAtEdge || !p.wantsNames() || first >= utf8.RuneSelf:
		return true
	case text[i+1] == 0:
		return isUTF16At(text, i)
	case text[dot] == '.' && p.has(fullSignatureAt(text, 0, dot)):
		return true
	case startsParameter(text, i):
		return false
	case first == wrappedSlashes[0]:
		return hasSuffixFold(text[:i], "-3A")
	case !f.openings.has(first, text[i+1]):
		start := escape.StartOf(text, i)
		return start < i && f.isSuspectEscape(text, f.decoder.At(text, start))
	}
	if f.isSuspectEscape(text, f.decoder.At(text, i)) || escape.HidesNameStart(text, i) {
		return true
	}
	other, ok := f.decoder.Other(text, i)
	return ok && f.isSuspectEscape(text, other)
}

func (f *suspectFinder) isSuspectEscape(text []byte, c escape.Char) bool {
	if c.Via == 0 {
		return false
	}
	if mayBeInWord(c.R) {
		return true
	}
	// The escape divides two names, but its last bytes read as part of the second: %2Fexample.org.
	dot := c.End
	for dot < min(len(text), c.End+maxLabel) && isByte(text[dot], alnum) {
		dot++
	}
	if dot >= len(text) || text[dot] != '.' {
		return false
	}
	return f.prefilter.has(quickSignatureAt(text, c.End, dot)) && f.prefilter.has(fullSignatureAt(text, c.End, dot))
}
