package simd

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// Base64 and hex have a shape where they encode ASCII: two groups in a row whose first three digits are each
// of some set, or eight pairs in a row whose two are.

// The sets of a DigitShapes. The kernels depend on their order.
const (
	FirstDigit = iota
	SecondDigit
	ThirdDigit
	HighNibble
	LowNibble
	DigitSets
)

// How many bytes each shape has.
const (
	Base64Shape = 7
	HexShape    = 16
)

// MaxDigits is the most that DigitShapes.Scan takes at a time.
const MaxDigits = 8 << 10

// A DigitMark describes a stride of text in which a shape ends.
type DigitMark struct {
	Base64, Hex uint64 // bit i is set if byte Offset+i is the last of one
	Offset      int
}

// DigitShapes finds those shapes. It is not safe for concurrent use.
type DigitShapes struct {
	entries [utf8.RuneSelf]uint8 // with a bit for each set
	columns [DigitSets][16]uint8 // as a Set has them
	each    [DigitSets]*Set
	isWide  bool

	members [DigitSets][membersSize]byte // a bit for each byte of the text. A kernel depends on its layout.
	shapes  [MaxDigits / stepSize]shapeStep
	marks   []DigitMark
}

const (
	membersLead = 8 // empty bytes before each set's bits
	membersSize = membersLead + MaxDigits/8
	stepStrides = 4
	stepSize    = stepStrides * Stride
)

// A shapeStep has the ends of the shapes in some strides. A kernel depends on its layout.
type shapeStep struct{ base64, hex [stepStrides]uint64 }

// NewDigitShapes takes the ASCII bytes of each set.
func NewDigitShapes(sets [DigitSets]string, vector bool) *DigitShapes {
	d := &DigitShapes{isWide: vector && hasWide}
	for i, members := range sets {
		d.each[i] = NewSet(members, vector)
		d.columns[i] = d.each[i].columns
		for _, c := range []byte(members) {
			d.entries[c] |= 1 << i
		}
	}
	return d
}

// Scan marks the shapes that lie wholly in a text, whose size is a multiple of Stride. They are valid until the next call.
func (d *DigitShapes) Scan(text []byte) []DigitMark {
	if len(text) > MaxDigits || len(text)%Stride != 0 || len(text) == 0 {
		panic("simd: a text of the wrong size")
	}
	d.findMembers(text)
	d.marks = d.marks[:0]
	for found := d.join((len(text) + stepSize - 1) / stepSize); found != 0; found &= found - 1 {
		step := bits.TrailingZeros64(found)
		for i := range stepStrides {
			mark := DigitMark{Base64: d.shapes[step].base64[i], Hex: d.shapes[step].hex[i], Offset: step*stepSize + i*Stride}
			if mark.Base64|mark.Hex != 0 && mark.Offset < len(text) {
				d.marks = append(d.marks, mark)
			}
		}
	}
	return d.marks
}

// join fills in the shapes of some steps from their members, and returns a bit for each that has any.
func (d *DigitShapes) join(steps int) (found uint64) {
	if hasAVX2Kernels && d.each[0].vector {
		return joinDigits(&d.members[0][membersLead], steps, &d.shapes[0])
	}
	for stride := range steps * stepStrides {
		at, step := membersLead+8*stride, &d.shapes[stride/stepStrides]
		base64, hex := d.shapesIn(at)
		earlyBase64, earlyHex := d.shapesIn(at - HexShape/8) // which start in the stride before
		base64, hex = base64|earlyBase64>>HexShape, hex|earlyHex>>HexShape
		step.base64[stride%stepStrides], step.hex[stride%stepStrides] = base64, hex
		if base64|hex != 0 {
			found |= 1 << (stride / stepStrides)
		}
	}
	return found
}

// shapesIn returns the ends of the shapes within the word of members at an index.
func (d *DigitShapes) shapesIn(at int) (base64, hex uint64) {
	members := func(set int) uint64 { return binary.LittleEndian.Uint64(d.members[set][at:]) }
	base64 = (members(FirstDigit) << 2) & (members(SecondDigit) << 1) & members(ThirdDigit)
	hex = (members(HighNibble) << 1) & members(LowNibble)
	hex &= hex << 2
	hex &= hex << 4
	return base64 & (base64 << 4), hex & (hex << 8)
}

func (d *DigitShapes) findMembers(text []byte) {
	switch first := &d.members[0][membersLead]; {
	case d.isWide:
		matchSetsWide(&d.entries, &text[0], len(text), first)
	case hasAVX2Kernels && d.each[0].vector:
		matchSets(&d.columns, &text[0], len(text), first)
	default:
		for at := 0; at < len(text); at += Stride {
			for i, set := range d.each {
				members, _ := set.Match((*[Window]byte)(text[at:]))
				binary.LittleEndian.PutUint64(d.members[i][membersLead+at/8:], members)
			}
		}
	}
}
