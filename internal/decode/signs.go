package decode

import (
	"math/bits"

	"github.com/domscan/domscan/internal/record"
)

// A SignFinder finds the signs of the runs that are written in digits. It is not safe for concurrent use.
type SignFinder struct {
	openings *OpeningFinder
	shapes   *ShapeFinder
	signs    []Sign
}

// NewSignFinder returns a SignFinder.
func NewSignFinder(vector bool) *SignFinder {
	const inDigits = record.Base64 | record.Hex | record.ByteArray
	index := NewIndex(func(l *Layer, _ *Opening) bool { return l.Via&inDigits != 0 })
	return &SignFinder{openings: NewOpeningFinder(index, index.Filter(vector)), shapes: NewShapeFinder(vector)}
}

// Find returns the signs of a text in order. They are valid until the next call.
func (f *SignFinder) Find(text []byte) []Sign {
	f.signs = f.signs[:0]
	for _, found := range f.openings.Find(text, 0, len(text)) {
		for patterns := found.Patterns; patterns != 0; patterns &= patterns - 1 {
			f.signs = append(f.signs, f.openings.index.Sign(bits.TrailingZeros64(patterns), found.At))
		}
	}
	return f.shapes.Add(text, f.signs)
}
