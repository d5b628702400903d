package pattern

import "hash/maphash"

// A sketch is a Bloom filter of a set's names. Most lookups find nothing, and it
// tells that from memory that stays in the cache when the map of a long list does not.
type sketch struct {
	seed  maphash.Seed
	words []uint64 // a power of two of them
}

// namesPerWord keeps the false hits under one in fifty.
const namesPerWord = 4

// newSketch returns an empty one with room for a number of names.
func newSketch(names int) sketch {
	words := 1
	for words*namesPerWord < names {
		words *= 2
	}
	return sketch{seed: maphash.MakeSeed(), words: make([]uint64, words)}
}

func (s *sketch) room() int { return len(s.words) * namesPerWord }

func (s *sketch) bitsOf(name string) (word *uint64, mask uint64) {
	hash := maphash.String(s.seed, name)
	return &s.words[hash>>12&uint64(len(s.words)-1)], 1<<(hash&63) | 1<<(hash>>6&63)
}

func (s *sketch) add(name string) {
	word, mask := s.bitsOf(name)
	*word |= mask
}

func (s *sketch) mayHave(name string) bool {
	word, mask := s.bitsOf(name)
	return *word&mask == mask
}
