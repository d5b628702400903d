package gate

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// A survey is what the prefilter found in one view.
type survey struct {
	anchors  []anchor
	escapes  []escape // in order
	edits    [decode.MaxLayers][]decode.Edit
	signs    []decode.Sign
	newlines int
}

// An escape is text[start:end], and some of its layer's edits.
type escape struct {
	start, end          int32
	firstEdit, pastEdit int32
	layer               uint8
}

func (s *survey) editsOf(e *escape) []decode.Edit { return s.edits[e.layer][e.firstEdit:e.pastEdit] }

// oddsOf returns what the table would make of an escape.
func (s *survey) oddsOf(text []byte, e *escape) decode.Odds {
	if odds := decode.Layers[e.layer].Odds; odds != nil {
		return odds(text, s.editsOf(e))
	}
	return decode.Likely
}

// A surveyor applies a prefilter. It is not safe for concurrent use.
type surveyor struct {
	*prefilter
	shapes *decode.ShapeFinder // nil if nothing is decoded
	marks  []simd.Mark
	events []simd.Anchor
}

// surveyStep is how much text the kernels take at a time.
const surveyStep = 8 << 10

func newSurveyor(g *Gate) surveyor {
	v := surveyor{prefilter: g.prefilter, marks: make([]simd.Mark, surveyStep/simd.Stride+2), events: make([]simd.Anchor, surveyStep+simd.Stride)}
	if !g.lexer.NoDecode {
		v.shapes = decode.NewShapeFinder(!g.lexer.Portable)
	}
	return v
}

// survey fills in s.
func (v *surveyor) survey(s *survey, text []byte) {
	for _, e := range s.escapes {
		s.edits[e.layer] = s.edits[e.layer][:0]
	}
	s.anchors, s.escapes, s.signs, s.newlines = s.anchors[:0], s.escapes[:0], s.signs[:0], 0
	for from := 0; from < len(text); from += surveyStep {
		marks, newlines := v.filter.Scan(text[from:], min(surveyStep, len(text)-from), v.marks)
		s.newlines += newlines
		for _, e := range v.sieve.Keep(text, v.filter.Anchors(marks, simd.Anchor{At: int32(from)}, v.events)) {
			patterns := v.sieve.Wanted.At(text, int(e.At))
			if hasSignature := e.Run != 0; hasSignature || patterns&v.nameAnchors != 0 {
				s.anchors = append(s.anchors, anchor{at: e.At})
			}
			if patterns&v.ipv6Anchors != 0 {
				s.anchors = append(s.anchors, anchor{at: e.At, isIPv6: true})
			}
			if patterns &= v.openings; patterns != 0 && int(e.At)+1 < len(text) {
				v.readOpenings(s, text, int(e.At), patterns)
			}
		}
	}
	if v.passesAll {
		s.anchors = everyAnchor(s.anchors[:0], text)
	}
	if byStart := func(a, b escape) int { return int(a.start - b.start) }; !slices.IsSortedFunc(s.escapes, byStart) {
		slices.SortStableFunc(s.escapes, byStart) // a few escapes start before their opening
	}
	if v.shapes != nil {
		s.signs = append(s.signs[:0], v.shapes.Add(text, s.signs)...)
	}
}

func (v *surveyor) readOpenings(s *survey, text []byte, at int, patterns uint64) {
	tried := -1
	for ; patterns != 0; patterns &= patterns - 1 {
		pattern := bits.TrailingZeros64(patterns)
		index := v.layers.Layer(pattern)
		layer, edits := &decode.Layers[index], s.edits[index]
		if layer.Run != nil {
			s.signs = append(s.signs, v.layers.Sign(pattern, at))
			continue
		}
		first, readUpTo := len(edits), int32(0)
		if first > 0 {
			readUpTo = edits[first-1].End
		}
		if index == tried || int32(at) < readUpTo {
			continue
		}
		tried = index
		if edits = layer.Escape(edits, text, at); len(edits) > first && edits[first].Start >= readUpTo {
			s.edits[index] = edits
			s.escapes = append(s.escapes, escape{
				start: edits[first].Start, end: edits[len(edits)-1].End, firstEdit: int32(first), pastEdit: int32(len(edits)), layer: uint8(index),
			})
		}
	}
}

func everyAnchor(anchors []anchor, text []byte) []anchor {
	for i, c := range text {
		anchors = append(anchors, anchor{at: int32(i), isIPv6: c == ':'})
	}
	return anchors
}
