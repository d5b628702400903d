package decode

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/ascii"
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
	shapes      *simd.DigitShapes
	base64, hex uint8 // their indexes in Layers
}

var digitSets = func() (sets [simd.DigitSets]string) {
	for c, value := range base64Values {
		startsText := value == 0 || isTextByte(byte(value<<2|1)) || value<<2|3 == esc
		for set, isMember := range [...]bool{simd.FirstDigit: value < 32 && startsText, simd.SecondDigit: value&8 == 0, simd.ThirdDigit: value&2 == 0} {
			if isMember && value >= 0 {
				sets[set] += string(rune(c))
			}
		}
	}
	sets[simd.HighNibble], sets[simd.LowNibble] = "01234567", ascii.HexDigits
	return sets
}()

// NewShapeFinder returns a ShapeFinder.
func NewShapeFinder(vector bool) *ShapeFinder {
	return &ShapeFinder{shapes: simd.NewDigitShapes(digitSets, vector), base64: layerOf(record.Base64), hex: layerOf(record.Hex)}
}

// Append appends the signs of a text's shapes. Those of each layer are in order.
func (f *ShapeFinder) Append(signs []Sign, text []byte) []Sign {
	const overlap = simd.HexShape
	done := 0 // the shapes that end before it have been listed
	list := func(part []byte, start int) {
		for _, mark := range f.shapes.Scan(part) {
			end := start + mark.Offset + 1
			for ends := mark.Base64; ends != 0; ends &= ends - 1 {
				if last := end + bits.TrailingZeros64(ends); last > done && mayBeEightBytes(text, last-simd.Base64Shape) {
					signs = append(signs, Sign{At: int32(last - simd.Base64Shape), Layer: f.base64})
				}
			}
			for ends := mark.Hex; ends != 0; ends &= ends - 1 {
				if last := end + bits.TrailingZeros64(ends); last > done {
					signs = append(signs, Sign{At: int32(last - simd.HexShape), Layer: f.hex})
				}
			}
		}
		done = start + len(part)
	}
	for done < len(text) {
		start := max(done-overlap, 0)
		if size := min(len(text)-start, simd.MaxDigits) &^ (simd.Stride - 1); size > 0 {
			list(text[start:start+size], start)
		} else {
			var padded [simd.Stride]byte
			copy(padded[:], text[start:])
			list(padded[:], start)
		}
	}
	return signs
}

// mayBeEightBytes reports whether the two groups of base64 at text[at], whose bytes are ASCII, have two more such bytes beside them.
func mayBeEightBytes(text []byte, at int) bool {
	value := func(i int) int8 { return base64Values[byteAt(text, at+i)] }
	const missing = -1 << 7 // the bit that only the value of no digit has
	lastBefore := value(-1)&missing | value(-2)&(missing|2)
	secondBefore := value(-3) & (missing | 8)
	firstAfter := value(8)&(missing|32) | value(9)&missing
	secondAfter := value(9)&8 | value(10)&missing
	return value(7) >= 0 && (lastBefore|secondBefore == 0 || lastBefore|firstAfter == 0 || firstAfter|secondAfter == 0)
}

// layerOf returns the index in Layers of the first one that is just via.
func layerOf(via record.Via) uint8 {
	return uint8(slices.IndexFunc(Layers[:], func(l Layer) bool { return l.Via == via }))
}
