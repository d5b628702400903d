package simd

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// Stride is the number of bytes that one Mark describes.
const Stride = 64

// A Pair selects each byte of First that is followed by a byte of Second.
// An empty Second stands for any byte, or the end of the text.
type Pair struct {
	First, Second string
	// Third, if set, holds the bytes that matter after those two. A Filter may ignore it.
	Third string
}

// AllBut returns every byte but some, as a Pair takes them.
func AllBut(members string) string {
	var others []byte
	for c := range 256 {
		if strings.IndexByte(members, byte(c)) < 0 {
			others = append(others, byte(c))
		}
	}
	return string(others)
}

// split returns pairs that together are p, and that nibbleTables select more exactly, since they mix up
// the nibbles of a set's bytes. They are joined again as far as they must be.
func (p Pair) split() (pairs []Pair) {
	for _, first := range splitByHighNibble(p.First) {
		for _, second := range splitByHighNibble(p.Second) {
			pairs = append(pairs, Pair{First: first, Second: second})
		}
	}
	return pairs
}

// splitByHighNibble keeps the letters together, and the punctuation between them.
func splitByHighNibble(set string) []string {
	const letters = 'A' >> 4
	if set == "" {
		return []string{""}
	}
	var parts [letters + 1]string
	for _, c := range []byte(set) {
		parts[min(c>>4, letters)] += string([]byte{c})
	}
	return slices.DeleteFunc(parts[:], func(part string) bool { return part == "" })
}

// A Mark describes a stride of text that holds at least one selected byte.
// The kernels depend on its layout.
type Mark struct {
	Selected uint64 // bit i is set if byte Offset+i is selected
	Newlines uint64 // bit i is set if byte Offset+i is LF
	Offset   uint32
	Lines    uint32 // LFs before Offset
}

// A Filter finds byte pairs, and counts lines on the way. It may select more
// than it was asked for, never less.
//
// Each pair gets one of sixteen buckets. A bank of eight is one bit in four 16-entry
// tables: the low and high nibble of the first and of the second byte. A set bit
// rules the bucket out, so a position is selected unless its four entries OR to
// 0xFF in both banks. Bytes past ASCII are judged by their high nibble alone, because that is
// what a byte shuffle does for free.
type Filter struct {
	nibbles       nibbleTables
	first, second [256]uint16 // the same tables by whole byte, inverted, for the portable path
	lead          *leadTables // if the pairs have the form that markLead takes
	wide          *wideTables // nil unless the CPU has markWide
	ascii         *wideTables // of one bank, for markASCII; nil unless some pairs are preferred
	vector        bool
}

const (
	bankSize   = 8 // the bits in a table's entry
	maxBuckets = 2 * bankSize
)

// The kernels depend on the layout of nibbleTables.
type nibbleTables struct {
	banks          [2][4][16]uint8
	usesSecondBank bool
}

// NewFilter returns a filter for the pairs. Pairs beyond the sixteenth share
// buckets, which costs precision only.
func NewFilter(pairs []Pair, vector bool) *Filter {
	f := &Filter{vector: vector && hasVector, lead: leadTablesOf(pairs)}
	var buckets []bucket
	for _, p := range pairs {
		for _, part := range p.split() {
			buckets = append(buckets, bucket{nibblesOf(part.First), nibblesOf(part.Second)})
		}
	}
	if f.vector && hasWide && f.lead == nil {
		f.wide = wideTablesOf(pairs, maxBuckets)
	}
	buckets = mergeClosest(buckets, maxBuckets)
	f.nibbles.usesSecondBank = len(buckets) > bankSize
	for table := range f.nibbles.banks[0] {
		for nibble := range 16 {
			ruledOut := ^bucketsWith(buckets, table/2, table%2, nibble)
			f.nibbles.banks[0][table][nibble] = uint8(ruledOut)
			f.nibbles.banks[1][table][nibble] = uint8(ruledOut >> bankSize)
		}
	}
	for c := range 256 {
		f.first[c], f.second[c] = bucketsWith(buckets, 0, highNibble, c>>4), bucketsWith(buckets, 1, highNibble, c>>4)
		if c < utf8.RuneSelf {
			f.first[c] &= bucketsWith(buckets, 0, lowNibble, c&15)
			f.second[c] &= bucketsWith(buckets, 1, lowNibble, c&15)
		}
	}
	return f
}

// Prefer gives Scan other pairs, all of ASCII, for a CPU that can look at their third bytes. Either set must do for its user.
func (f *Filter) Prefer(pairs []Pair) {
	if f.vector && hasWide {
		f.ascii = wideTablesOf(pairs, bankSize)
	}
}

// The halves of a nibbleSet.
const lowNibble, highNibble = 0, 1

// bucketsWith returns a bit for each bucket that has a nibble in one half of its first or second byte.
func bucketsWith(buckets []bucket, place, half, nibble int) (set uint16) {
	for i, b := range buckets {
		set |= b[place][half] >> nibble & 1 << i
	}
	return set
}

// Scan marks the selected bytes of text[:n], looking at the two after them too if they exist.
// It returns the used part of marks, which needs room for n/Stride+1, and the
// number of LFs in text[:n].
func (f *Filter) Scan(text []byte, n int, marks []Mark) ([]Mark, int) {
	_ = marks[n/Stride]
	whole := max(min(n, len(text)-1), 0) &^ (Stride - 1)
	used, lines := f.strides(text, whole, marks)
	if rest := n - whole; rest > 0 {
		var padded [Stride + 2]byte
		var last [1]Mark
		tail := text[whole:]
		if len(tail) < len(padded) {
			copy(padded[:], tail)
			tail = padded[:]
		}
		f.strides(tail, Stride, last[:])
		inside := ^uint64(0) >> (Stride - rest)
		mark := Mark{last[0].Selected & inside, last[0].Newlines & inside, uint32(whole), uint32(lines)}
		if mark.Selected != 0 {
			marks[used] = mark
			used++
		}
		lines += bits.OnesCount64(mark.Newlines)
	}
	return marks[:used], lines
}

// strides scans n bytes, a multiple of Stride, and reads one or two more. It writes a
// mark for every stride and keeps those that select something.
func (f *Filter) strides(text []byte, n int, marks []Mark) (used, lines int) {
	switch {
	case n == 0:
		return 0, 0
	case f.ascii != nil && n+2 <= len(text):
		return markASCII(f.ascii, &text[0], n, &marks[0])
	case f.wide != nil && n+2 <= len(text):
		return markWide(f.wide, &text[0], n, &marks[0])
	case f.vector && f.lead != nil && hasAVX2Kernels:
		return markLead(f.lead, &text[:n+1][0], n, &marks[0])
	case f.vector:
		return markVector(&f.nibbles, &text[:n+1][0], n, &marks[0])
	default:
		return f.markPortable(text[:n+1], marks)
	}
}
