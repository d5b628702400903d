package decode

import (
	"math/bits"
)

// A SignFinder finds the signs of the runs that may be a text's likeliest reading. It is not safe for concurrent use.
type SignFinder struct {
	openings *OpeningFinder
	shapes   *ShapeFinder
	signs    []Sign
}

// NewSignFinder returns a SignFinder.
func NewSignFinder(vector bool) *SignFinder {
	index := NewIndex(func(l *Layer, _ *Opening) bool { return l.Run != nil && !l.IsLeftAlone })
	return &SignFinder{openings: NewOpeningFinder(index, index.Filter(vector)), shapes: NewShapeFinder(vector)}
}

// Find returns the signs of a text. They are valid until the next call.
func (f *SignFinder) Find(text []byte) []Sign {
	f.signs = f.signs[:0]
	for _, found := range f.openings.Find(text, 0, len(text)) {
		for patterns := found.Patterns; patterns != 0; patterns &= patterns - 1 {
			f.signs = append(f.signs, f.openings.index.Sign(bits.TrailingZeros64(patterns), found.At))
		}
	}
	f.signs = f.shapes.Append(f.signs, text)
	return f.signs
}
