package lex

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/simd"
)

// A suspectFinder applies a Prefilter for one Lexer.
type suspectFinder struct {
	prefilter *Prefilter
	decoder   escape.Decoder
	openings  simd.Triples
	filter    *simd.Filter
	marks     []simd.Mark
	room      []event
	sieve     simd.Sieve
	mappings  idn.Mappings
}

// wideStart has the first two bytes of a UTF-8 character: one for each high nibble, which is all that the filter sees of them.
var wideStart = simd.Pair{First: "\xc3\xd0\xe3\xf0", Second: "\x80\x90\xa0\xb0"}

func newSuspectFinder(c *Config) *suspectFinder {
	decoder := c.Decoder() | escape.InRejectedHosts
	p, openings := c.Prefilter, decoder.Openings()
	f := &suspectFinder{
		prefilter: p, decoder: decoder, openings: triplesOf(openings),
		marks: make([]simd.Mark, blockSize/simd.Stride+2), room: make([]event, blockSize),
		sieve: simd.Sieve{Signatures: p.signatures, Wanted: signsOf(openings), Vector: !c.Portable},
	}
	pairs := append(escapePairs(openings), utf16Anchors, simd.Pair{First: wrappedSlashes[:1], Second: wrappedSlashes[1:]})
	switch {
	case !p.wantsNames():
		pairs = append(pairs, anchorPairs(targets{}, openings)...)
	case p.hasFewBeforeDots():
		pairs = append(pairs, wideStart, simd.Pair{First: p.beforeDots, Second: "."})
		f.sieve.DotOffset = 1
	default:
		pairs = append(pairs, wideStart, simd.Pair{First: ".", Second: letters})
	}
	f.filter = simd.NewFilter(pairs, !c.Portable)
	return f
}

// signsOf returns how the suspects start that have no signature.
func signsOf(openings []escape.Opening) (signs simd.Triples) {
	for _, opening := range openings {
		if opening.Sign != nil {
			opening = *opening.Sign
		}
		signs.Add(opening.First, opening.Second, opening.Third)
	}
	signs.Add(byteRange(0xC2, 0xF4), byteRange(0x80, 0xBF), "") // a character in UTF-8
	signs.Add(utf16Anchors.First, utf16Anchors.Second, byteRange(0x01, 0xFF))
	signs.Add(wrappedSlashes[:1], wrappedSlashes[1:], "")
	return signs
}

func byteRange(first, last byte) string {
	var members []byte
	for c := int(first); c <= int(last); c++ {
		members = append(members, byte(c))
	}
	return string(members)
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
		if f.prefilter.wantsNames() {
			events = f.sieve.Keep(w.Text, events)
		}
		for _, e := range events {
			at, hasSignature := int(e.At), e.Run != 0
			if at < pending.to {
				continue
			}
			if hasSignature && f.prefilter.hasLead(w.Text, at+f.sieve.DotOffset) || f.isSuspect(w.Text, at) {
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

// isSuspect judges an event that is no dot of a wanted name.
func (f *suspectFinder) isSuspect(text []byte, i int) bool {
	switch first := text[i]; {
	case !f.prefilter.wantsNames() || i+1 == len(text):
		return true
	case first >= utf8.RuneSelf:
		c := f.decoder.At(text, i)
		startsWord := c.R >= 0 && c.End < len(text) && f.decoder.At(text, c.End).R >= utf8.RuneSelf
		return startsWord || f.mayBeInWantedName(c.R) // it costs less to scan another script than to sift it
	case text[i+1] == 0:
		if isHostAnchor := first == '.' || first == ':' || first == '@'; isHostAnchor {
			return isWithinUTF16(text, i)
		}
		return isUTF16At(text, i)
	case startsParameter(text, i):
		return false
	case first == wrappedSlashes[0]:
		return hasSuffixFold(text[:i], "-3A")
	case !f.openings.StartsAt(text, i):
		start := escape.StartOf(text, i)
		return start < i && f.isSuspectEscape(text, f.decoder.At(text, start))
	}
	if end := escape.StrayByteEnd(text, i); end > i {
		return f.startsWantedName(text[end:])
	}
	c := f.decoder.At(text, i)
	if f.isSuspectEscape(text, c) || c.Via == 0 && escape.HidesNameStart(text, i) {
		return true
	}
	other, ok := f.decoder.Other(text, i, c)
	return ok && f.isSuspectEscape(text, other)
}

// mayBeInWantedName reports whether a decoded character could stand for a part of a wanted name, or unseen within one.
func (f *suspectFinder) mayBeInWantedName(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return mayBeInWord(r)
	case r == utf8.RuneError:
		return false
	}
	return f.prefilter.hasInternational || f.mappings.MayBeASCII(r)
}

func (f *suspectFinder) isSuspectEscape(text []byte, c escape.Char) bool {
	return c.Via != 0 && (f.mayBeInWantedName(c.R) || f.startsWantedName(text[c.End:]))
}

// startsWantedName takes the text after an escape, whose last bytes spoil the signature: %2Fexample.org.
func (f *suspectFinder) startsWantedName(text []byte) bool {
	dot := alnumEnd(text[:min(len(text), simd.BeforeDot)], 0)
	return dot < len(text) && text[dot] == '.' && f.prefilter.signatures.Has(text, dot)
}
