package gate

import (
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// A Selector lends the prefilter to a scan that keeps only the hosts which some patterns match. It may
// select too much, and never leaves out a word in which a lexer finds such a host. It is not safe for concurrent use.
type Selector struct {
	surveyor
	found survey
	at    []int32
	parts []Part
}

// A Part is Text[From:To] of a window.
type Part struct{ From, To int }

// NewSelector returns a Selector of the gate's patterns.
func (g *Gate) NewSelector() *Selector {
	s := &Selector{surveyor: newSurveyor(g)}
	s.shapes = nil // a lexer does not read base64
	return s
}

// Select returns the parts of a window's own part that are worth a scan, in order. They are valid until the next call.
func (s *Selector) Select(w *lex.Window) []Part {
	s.parts = s.parts[:0]
	if w.From == w.To {
		return s.parts
	}
	// A word that goes on past an edge may have its sign on the other side.
	s.add(w, w.From)
	for from := w.From; from < w.To; from += selectorStep {
		start, end := max(from-simd.Stride, 0), min(from+selectorStep, w.To)
		for _, at := range s.signsIn(w.Text[start:min(end+simd.Stride, len(w.Text))]) {
			if at := start + int(at); from <= at && at < end {
				s.add(w, at)
			}
		}
	}
	s.add(w, w.To-1)
	return s.parts
}

const selectorStep = 64 << 10

// signsIn returns where a text has an anchor, an escape or UTF-16, in order.
func (s *Selector) signsIn(text []byte) []int32 {
	s.survey(&s.found, text)
	s.at = s.at[:0]
	for _, a := range s.found.anchors {
		s.at = append(s.at, a.at)
	}
	for _, e := range s.found.escapes {
		s.at = append(s.at, e.start)
	}
	for _, sign := range s.found.signs {
		if decode.Layers[sign.Layer].Via == record.UTF16 {
			s.at = append(s.at, sign.At)
		}
	}
	slices.Sort(s.at)
	return s.at
}

// add selects the word around Text[at].
func (s *Selector) add(w *lex.Window, at int) {
	const joinDistance = 128 // which costs less to scan than to skip
	last, limit := len(s.parts)-1, w.From
	if last >= 0 {
		limit = s.parts[last].To
	}
	if at < limit {
		return
	}
	at = max(reading.OutsideMarkup(w.Text, at), limit)
	part := Part{From: reading.WordStart(w.Text, at, limit), To: reading.WordEnd(w.Text, at+1, w.To)}
	if last >= 0 && part.From <= limit+joinDistance {
		s.parts[last].To = part.To
	} else {
		s.parts = append(s.parts, part)
	}
}
