package simd

import (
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
func (b bucket) size() int {
	size := 1
	for _, s := range b {
		weight := 0
		for high := s[highNibble]; high != 0; high &= high - 1 {
			weight += max(bits.OnesCount16(s[lowNibble]), 1)
			for i := range frequencies {
				weight += frequencies[i].frequency * bits.OnesCount16(s[lowNibble]&frequencies[i].lowNibbles[bits.TrailingZeros16(high)])
			}
		}
		size *= weight
	}
	return size
}

// mergeClosest joins the two buckets whose union selects the fewest new pairs, until few enough are left.
func mergeClosest(buckets []bucket) []bucket {
	type merger struct{ a, b, added int }
	var mergers []merger
	propose := func(a int, others []int) {
		for _, b := range others {
			mergers = append(mergers, merger{a, b, buckets[a].union(buckets[b]).size() - buckets[a].size() - buckets[b].size()})
		}
	}
	var live []int
	for i := range buckets {
		if len(buckets) > maxBuckets {
			propose(i, live)
		}
		live = append(live, i)
	}
	for len(live) > maxBuckets {
		best := slices.MinFunc(mergers, func(m, n merger) int { return m.added - n.added })
		isGone := func(i int) bool { return i == best.a || i == best.b }
		live = slices.DeleteFunc(live, isGone)
		mergers = slices.DeleteFunc(mergers, func(m merger) bool { return isGone(m.a) || isGone(m.b) })
		buckets = append(buckets, buckets[best.a].union(buckets[best.b]))
		propose(len(buckets)-1, live)
		live = append(live, len(buckets)-1)
	}
	var merged []bucket
	for _, i := range live {
		merged = append(merged, buckets[i])
	}
	return merged
}
