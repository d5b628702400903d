package simd

import (
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A nibbleSet is the low and the high nibbles of a set of bytes, as bit sets.
type nibbleSet [2]uint16

// A bucket is the nibbles of a pair's first and second byte.
type bucket [2]nibbleSet

func nibblesOf(set string) (s nibbleSet) {
	if set == "" {
		return nibbleSet{0xFFFF, 0xFFFF}
	}
	for _, c := range []byte(set) {
		s[1] |= 1 << (c >> 4)
		if c < utf8.RuneSelf {
			s[0] |= 1 << (c & 15)
		}
	}
	return s
}

func (b bucket) union(o bucket) bucket {
	return bucket{{b[0][0] | o[0][0], b[0][1] | o[0][1]}, {b[1][0] | o[1][0], b[1][1] | o[1][1]}}
}

// frequencies says roughly how often some bytes stand next to punctuation, where any other has 1.
var frequencies = [...]struct {
	lowNibbles [16]uint16 // by high nibble
	frequency  int
}{
	{[16]uint16{0: 0x0400, 2: 0x0001}, 400},                      // LF and the space
	{[16]uint16{0: 0x0200, 2: 0xFB0C, 3: 0x2C00, 5: 0xA800}, 40}, // the tab and "#(),+-./:;=[]_
	{[16]uint16{3: 0x03FF}, 30},                                  // digits
	{[16]uint16{4: 0xFFFE, 5: 0x07FF, 6: 0xFFFE, 7: 0x07FF}, 8},  // letters
}

// size estimates how much of a text the bucket selects.
func (b bucket) size() int64 {
	size := int64(1)
	for _, s := range b {
		weight := 0
		for high := s[highNibble]; high != 0; high &= high - 1 {
			weight += max(bits.OnesCount16(s[lowNibble]), 1)
			for i := range frequencies {
				weight += frequencies[i].frequency * bits.OnesCount16(s[lowNibble]&frequencies[i].lowNibbles[bits.TrailingZeros16(high)])
			}
		}
		size *= int64(weight)
	}
	return size
}

type mergeable[B bucket | wideBucket] interface {
	bucket | wideBucket
	union(B) B
	size() int64
}

// mergeClosest joins the two buckets whose union selects the fewest new pairs, until few enough are left.
func mergeClosest[B mergeable[B]](buckets []B, most int) []B {
	if len(buckets) <= most {
		return buckets
	}
	// added[a][b], for b < a, is the cost of joining two.
	added := make([][]int64, len(buckets))
	sizes := make([]int64, len(buckets))
	costOf := func(a, b int) int64 { return buckets[a].union(buckets[b]).size() - sizes[a] - sizes[b] }
	for a := range buckets {
		sizes[a] = buckets[a].size()
		added[a] = make([]int64, a)
		for b := range a {
			added[a][b] = costOf(a, b)
		}
	}
	for len(buckets) > most {
		gone, kept := cheapest(added)
		buckets[kept] = buckets[kept].union(buckets[gone])
		sizes[kept] = buckets[kept].size()
		buckets, sizes = slices.Delete(buckets, gone, gone+1), slices.Delete(sizes, gone, gone+1)
		added = slices.Delete(added, gone, gone+1)
		for a := gone; a < len(added); a++ {
			added[a] = slices.Delete(added[a], gone, gone+1)
		}
		for other := range buckets {
			if other != kept {
				added[max(kept, other)][min(kept, other)] = costOf(kept, other)
			}
		}
	}
	return buckets
}

// cheapest returns the place of the lowest cost.
func cheapest(costs [][]int64) (row, column int) {
	lowest := int64(math.MaxInt64)
	for a := range costs {
		for b, cost := range costs[a] {
			if cost < lowest {
				lowest, row, column = cost, a, b
			}
		}
	}
	return row, column
}
