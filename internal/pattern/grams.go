package pattern

import "slices"

// A gramIndex finds, among many patterns, the few that a text may match. Each is filed under
// a gram: up to four bytes that every text which matches it has.
type gramIndex struct {
	filed map[gram][]int32
	seen  *[1 << gramHashBits / 64]uint64 // a bit for the hash of each gram
	sizes []int                           // of the grams
}

// A gram's bytes are its lowest. None is zero.
type gram uint32

const longestGram, gramHashBits = 4, 18

func gramOf(text string) (g gram) {
	for i := range len(text) {
		g = g<<8 | gram(text[i])
	}
	return g
}

func (g gram) bit() (word int, mask uint64) {
	const goldenRatio = 0x9e3779b1
	hash := g * goldenRatio >> (32 - gramHashBits)
	return int(hash / 64), 1 << (hash % 64)
}

func (x *gramIndex) add(text string, pattern int) {
	x.addGram(gramOf(text), pattern)
	if !slices.Contains(x.sizes, len(text)) {
		x.sizes = append(x.sizes, len(text))
	}
}

func (x *gramIndex) addGram(g gram, pattern int) {
	if x.filed == nil {
		x.filed, x.seen = map[gram][]int32{}, new([1 << gramHashBits / 64]uint64)
	}
	word, mask := g.bit()
	x.seen[word] |= mask
	x.filed[g] = append(x.filed[g], int32(pattern))
}

func (x *gramIndex) filedUnder(g gram) []int32 {
	if word, mask := g.bit(); x.seen == nil || x.seen[word]&mask == 0 {
		return nil
	}
	return x.filed[g]
}

// appendFiled appends the patterns that are filed under a gram of a text, in order and once each.
func (x *gramIndex) appendFiled(patterns []int32, text string) []int32 {
	for _, size := range x.sizes {
		g, ofSize := gram(0), gram(uint64(1)<<(8*size)-1)
		for i := range len(text) {
			g = (g<<8 | gram(text[i])) & ofSize
			if word, mask := g.bit(); x.seen[word]&mask != 0 {
				patterns = append(patterns, x.filed[g]...)
			}
		}
	}
	if len(patterns) > 1 {
		slices.Sort(patterns)
	}
	return slices.Compact(patterns)
}
