package dedupe

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// MaxKey is the longest key, in bytes.
const MaxKey = 20 << 10

// The seeds are random so that no input can be made to collide.
var seedA, seedB = rand.Uint64(), rand.Uint64()

// headBytes is how much of a key's text shares the first word with its length and tag.
const headBytes = 5

// wordsFor returns the number of words that a key of n bytes is packed into.
func wordsFor(n int) int { return (n + 15 - headBytes) >> 3 }

// pack writes a key as wordsFor(len(text)) words, so that it is hashed and compared
// a word at a time, and returns its hash. The first word holds the length, the tag
// and the first bytes. The last word is the last eight bytes, and may overlap.
func pack(words []uint64, tag uint8, text []byte) uint64 {
	n := len(text)
	head := uint64(n) | uint64(tag)<<16
	if n < 8 {
		var padded [8]byte
		copy(padded[:], text)
		all := binary.LittleEndian.Uint64(padded[:])
		if words[0] = head | all<<24; n > headBytes {
			words[1] = all
		}
		return mix(mix(seedB, words[0]), all)
	}
	words[0] = head | binary.LittleEndian.Uint64(text)<<24
	hash := mix(seedB, words[0])
	for i := 1; i < len(words); i++ {
		words[i] = binary.LittleEndian.Uint64(text[min(headBytes+8*(i-1), n-8):])
		hash = mix(hash, words[i])
	}
	return hash
}

func mix(hash, word uint64) uint64 {
	high, low := bits.Mul64(word^seedA, hash^0x9E3779B97F4A7C15)
	return high ^ low
}

// equal compares a packed key with the one that stored starts with. Their first
// words differ if their lengths do, so it never reads past the stored one.
func equal(key, stored []uint64) bool {
	for i, word := range key {
		if stored[i] != word {
			return false
		}
	}
	return true
}
