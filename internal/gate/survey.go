package gate

import (
	"math/bits"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// A survey is what the prefilter found in one view.
type survey struct {
	anchors  []anchor
	escapes  []escape // in order
	edits    [decode.MaxLayers][]decode.Edit
	layers   uint32 // a bit for each that has edits
	signs    []decode.Sign
	newlines int
}

// An escape is text[start:end], and some of its layer's edits.
type escape struct {
	start, end int32
	edits      indexRange
	layer      uint8
}

type indexRange struct{ first, past int32 }

func (s *survey) editsOf(e *escape) []decode.Edit {
	return s.edits[e.layer][e.edits.first:e.edits.past]
}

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
	for ; s.layers != 0; s.layers &= s.layers - 1 {
		layer := bits.TrailingZeros32(s.layers)
		s.edits[layer] = s.edits[layer][:0]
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
	if v.shapes != nil {
		s.signs = v.shapes.Append(s.signs, text)
	}
}

func (v *surveyor) readOpenings(s *survey, text []byte, at int, patterns uint64) {
	tried := -1
	for ; patterns != 0; patterns &= patterns - 1 {
		pattern := bits.TrailingZeros64(patterns)
		index := v.layers.Layer(pattern)
		layer, edits := &decode.Layers[index], s.edits[index]
		if layer.Run != nil {
			if layer.MayRunAt == nil || layer.MayRunAt(text, at) {
				s.signs = append(s.signs, v.layers.Sign(pattern, at))
			}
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
			s.layers |= 1 << index
			s.addEscape(escape{
				start: edits[first].Start, end: edits[len(edits)-1].End, edits: indexRange{int32(first), int32(len(edits))}, layer: uint8(index),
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

// addEscape keeps them in order. A few start before their opening.
func (s *survey) addEscape(e escape) {
	s.escapes = append(s.escapes, e)
	for i := len(s.escapes) - 1; i > 0 && s.escapes[i-1].start > e.start; i-- {
		s.escapes[i-1], s.escapes[i] = e, s.escapes[i-1]
	}
}
