package pattern

// A sketch is a Bloom filter of the hashes of names. Most lookups find nothing, and it
// tells that from memory that stays in the cache when the index of a long list does not.
type sketch struct {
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
	return sketch{words: make([]uint64, words)}
}

func (s *sketch) size() int { return len(s.words) * 8 }

func (s *sketch) bitsOf(hash uint64) (word *uint64, mask uint64) {
	return &s.words[hash>>12&uint64(len(s.words)-1)], 1<<(hash&63) | 1<<(hash>>6&63)
}

func (s *sketch) add(hash uint64) {
	word, mask := s.bitsOf(hash)
	*word |= mask
}

func (s *sketch) mayHave(hash uint64) bool {
	word, mask := s.bitsOf(hash)
	return *word&mask == mask
}
