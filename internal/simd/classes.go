package simd

import (
	"encoding/binary"
	"unicode/utf8"
)

// MaxClassified is the most that Classify takes at a time.
const MaxClassified = 16<<10 + 512 + Stride

// BitmapLead is how many zero bits a Bitmap has before its text.
const BitmapLead = 64

// A Bitmap has a bit for each byte of a text, after its lead. Bits past the text are arbitrary.
type Bitmap [(BitmapLead+MaxClassified)/8 + bitmapSlack]byte

// bitmapSlack is more than any read goes past the text, and spreads the bitmaps over the cache's sets.
const bitmapSlack = 48

// WindowBits is how many of the bits that From returns are sure to be the bitmap's.
const WindowBits = 57

// From returns the bits from the i-th on. If i is a multiple of 8, it returns 64.
func (b *Bitmap) From(i uint32) uint64 {
	at := uint(i / 8)
	return binary.LittleEndian.Uint64(b[at:at+8:at+8]) >> (i % 8)
}

// Classes says what each byte of a text is. The kernels depend on its layout.
//
//	text     GET Www.a-1.org:80
//	Name     111.11111111111.11
//	Digit    ..........1.....11
//	Upper    111.1.............
//	Dot      .......1...1......
//	Colon    ...............1..
type Classes struct {
	Name     Bitmap // a letter, a digit, ".", "-" or "_"
	Digit    Bitmap
	Upper    Bitmap
	Dot      Bitmap
	Colon    Bitmap
	Newline  Bitmap
	Wide     Bitmap // past ASCII
	Selected Bitmap // by the filter's pairs
}

// Classify fills in the classes of text[:n]. It takes what is past the text's end for zero bytes.
func (f *Filter) Classify(text []byte, n int, classes *Classes) {
	n = (n + Stride - 1) &^ (Stride - 1)
	inPlace := min(n, max(len(text)-2, 0)&^(Stride-1))
	f.classifyStrides(text, inPlace, classes, 0)
	if inPlace < n {
		var padded [2*Stride + 2]byte
		copy(padded[:], text[inPlace:])
		f.classifyStrides(padded[:], n-inPlace, classes, inPlace)
	}
}

// classifyStrides reads n bytes, a multiple of Stride, and one or two more. They are the text's from start on.
func (f *Filter) classifyStrides(text []byte, n int, classes *Classes, start int) {
	if start+n > MaxClassified {
		panic("simd: too much text for a Bitmap")
	}
	first := (BitmapLead + start) / 8
	switch {
	case n == 0:
	case f.wide != nil && n+2 <= len(text):
		classifyWide(f.wide, &classBits, &text[0], n, &classes.Name[first])
	case f.vector:
		classifyVector(&f.nibbles, &text[:n+1][0], n, &classes.Name[first])
	default:
		for i := range n / 8 {
			f.classifyEight((*[9]byte)(text[8*i:]), classes, first+i)
		}
	}
}

// The bits of classBits.
const (
	nameBit = iota
	digitBit
	upperBit
	dotBit
	colonBit
	newlineBit
	wideBit
)

var classBits = func() (bits [256]uint8) {
	const digits, upper = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for bit, members := range [...]string{
		nameBit: digits + upper + "abcdefghijklmnopqrstuvwxyz.-_", digitBit: digits, upperBit: upper, dotBit: ".", colonBit: ":", newlineBit: "\n",
	} {
		for _, c := range []byte(members) {
			bits[c] |= 1 << bit
		}
	}
	for c := utf8.RuneSelf; c < len(bits); c++ {
		bits[c] = 1 << wideBit
	}
	return bits
}()

// classifyEight is the portable twin of classifyVector. It sets one byte of each bitmap.
func (f *Filter) classifyEight(b *[9]byte, c *Classes, at int) {
	word := uint64(classBits[b[0]]) | uint64(classBits[b[1]])<<8 | uint64(classBits[b[2]])<<16 | uint64(classBits[b[3]])<<24 |
		uint64(classBits[b[4]])<<32 | uint64(classBits[b[5]])<<40 | uint64(classBits[b[6]])<<48 | uint64(classBits[b[7]])<<56
	c.Name[at] = byte(gatherBit(word, nameBit))
	c.Digit[at] = byte(gatherBit(word, digitBit))
	c.Upper[at] = byte(gatherBit(word, upperBit))
	c.Dot[at] = byte(gatherBit(word, dotBit))
	c.Colon[at] = byte(gatherBit(word, colonBit))
	c.Newline[at] = byte(gatherBit(word, newlineBit))
	c.Wide[at] = byte(gatherBit(word, wideBit))
	c.Selected[at] = byte(f.selectEight(b))
}
