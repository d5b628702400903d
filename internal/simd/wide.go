package simd

import (
	"math/bits"
	"unicode/utf8"
)

// With AVX-512 VBMI, a byte is looked up whole. So a Filter mixes up no nibbles, and looks at a third byte too.

// wideTables has sixteen buckets as nibbleTables does, but a set bit rules its bucket in. The kernel depends on its layout.
type wideTables [2][3]struct {
	ascii [utf8.RuneSelf]uint8
	high  [64]uint8 // by the low six bits of any other byte
}

// A byteSet has a bit for each byte.
type byteSet [4]uint64

func byteSetOf(members string) (s byteSet) {
	if members == "" {
		return byteSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	}
	for _, c := range []byte(members) {
		s[c/64] |= 1 << (c % 64)
	}
	return s
}

func (s byteSet) has(c int) bool { return s[c/64]>>(c%64)&1 != 0 }

// A wideBucket is what each of three bytes may be.
type wideBucket [3]byteSet

func (b wideBucket) union(o wideBucket) wideBucket {
	for place := range b {
		for i := range b[place] {
			b[place][i] |= o[place][i]
		}
	}
	return b
}

// byteFrequencies says roughly how often some bytes occur, where any other has 1.
var byteFrequencies = [...]struct {
	members   byteSet
	frequency int
}{
	{byteSetOf(" "), 800},
	{byteSetOf("abcdefghijklmnopqrstuvwxyz0123456789./\"-:\n"), 150},
	{byteSetOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ\t(),;=[]_&%+"), 25},
}

// size estimates how much of a text the bucket selects.
func (b wideBucket) size() int64 {
	size := int64(1)
	for _, s := range b {
		weight := bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]|s[3])
		for i := range byteFrequencies {
			f := &byteFrequencies[i]
			weight += f.frequency * (bits.OnesCount64(s[0]&f.members[0]) + bits.OnesCount64(s[1]&f.members[1]))
		}
		size *= int64(weight)
	}
	return size
}

func wideTablesOf(pairs []Pair, bucketCount int) *wideTables {
	var buckets []wideBucket
	for _, p := range pairs {
		buckets = append(buckets, wideBucket{byteSetOf(p.First), byteSetOf(p.Second), byteSetOf(p.Third)})
	}
	t := &wideTables{}
	for i, b := range mergeClosest(buckets, bucketCount) {
		for place, members := range b {
			entries, bit := &t[i/bankSize][place], uint8(1)<<(i%bankSize)
			for c := range 256 {
				switch {
				case !members.has(c):
				case c < utf8.RuneSelf:
					entries.ascii[c] |= bit
				default:
					entries.high[c%len(entries.high)] |= bit
				}
			}
		}
	}
	return t
}
