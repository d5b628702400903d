package decode

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// A ShapeFinder finds base64 and hex by the shape that they have where they encode ASCII. Their
// openings find only an encoded dot. It is not safe for concurrent use.
//
// In each group of base64, the high bit of the three bytes is clear: bit 5 of the first digit, bit 3 of the second and
// bit 1 of the third. Two such groups in a row are rare in other text, and any eight bytes of ASCII have them.
// In hex, every second digit is below 8.
type ShapeFinder struct {
	sets        *simd.Sets
	members     simd.Members
	base64, hex uint8 // their indexes in Layers
	merged      []Sign
}

// The sets of a ShapeFinder.
const (
	firstDigit = iota
	secondDigit
	thirdDigit
	highNibble
	lowNibble
)

// NewShapeFinder returns a ShapeFinder.
func NewShapeFinder(vector bool) *ShapeFinder {
	var sets [simd.SetCount]string
	for value, c := range []byte(base64Alphabet) {
		startsText := value == 0 || isTextByte(byte(value<<2|1)) || value<<2|3 == esc
		for set, isMember := range [...]bool{firstDigit: startsText, secondDigit: value&8 == 0, thirdDigit: value&2 == 0} {
			if isMember {
				sets[set] += string(c)
			}
		}
	}
	sets[highNibble], sets[lowNibble] = "01234567", hexDigits
	return &ShapeFinder{sets: simd.NewSets(sets, vector), base64: layerOf(record.Base64), hex: layerOf(record.Hex)}
}

// Add returns the signs of a text that were found by their openings, in order with those of its shapes.
// They are valid until the next call.
func (f *ShapeFinder) Add(text []byte, opened []Sign) []Sign {
	const (
		step  = 48 // with the 16 bytes of hex after it, that is a word of bits
		block = simd.MaxMembers/step*step - step
	)
	f.merged = f.merged[:0]
	for from := 0; from < len(text); from += block {
		f.sets.Match(text[from:], min(len(text)-from, block+step), &f.members)
		for at := 0; at < min(len(text)-from, block); at += step {
			m := &f.members
			groups := m.From(firstDigit, at) & (m.From(secondDigit, at) >> 1) & (m.From(thirdDigit, at) >> 2)
			groups &= groups >> 4
			pairs := m.From(highNibble, at) & (m.From(lowNibble, at) >> 1)
			pairs &= pairs >> 2
			pairs &= pairs >> 4
			pairs &= pairs >> 8
			if (groups|pairs)<<(64-step) != 0 {
				opened = f.list(from+at, groups&(1<<step-1), pairs&(1<<step-1), opened)
			}
		}
	}
	if len(f.merged) == 0 {
		return opened
	}
	f.merged = append(f.merged, opened...)
	return f.merged
}

// list adds the signs of one step, and those of opened that come before them. It returns the rest of opened.
func (f *ShapeFinder) list(start int, groups, pairs uint64, opened []Sign) []Sign {
	for both := groups | pairs; both != 0; both &= both - 1 {
		bit := bits.TrailingZeros64(both)
		at := int32(start + bit)
		for len(opened) > 0 && opened[0].At <= at {
			f.merged = append(f.merged, opened[0])
			opened = opened[1:]
		}
		if groups>>bit&1 != 0 {
			f.merged = append(f.merged, Sign{At: at, Layer: f.base64})
		}
		if pairs>>bit&1 != 0 {
			f.merged = append(f.merged, Sign{At: at, Layer: f.hex})
		}
	}
	return opened
}

// layerOf returns the index in Layers of the first one that is just via.
func layerOf(via record.Via) uint8 {
	return uint8(slices.IndexFunc(Layers[:], func(l Layer) bool { return l.Via == via }))
}
