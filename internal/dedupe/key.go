package dedupe

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// A key is packed into words, so that it is hashed and compared without a loop over
// its bytes. The first word holds its length, a tag and five bytes of its text; the
// rest of the text follows, padded with zeros.
const (
	// MaxKey is the longest key, in bytes.
	MaxKey    = 20 << 10
	headBytes = 5
	tagShift  = 16

	// A block is the first six words, which hold nearly every host whole.
	blockWords = 6
	blockBytes = headBytes + 8*(blockWords-1)
)

type block [blockWords]uint64

// The seeds are random so that no input can be made to collide.
var seeds = block{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}

// textMasks[n] selects the first n bytes of a block's text.
var textMasks = func() (masks [blockBytes + 1]block) {
	for n := range masks {
		for i := 8 - headBytes; i < 8-headBytes+n; i++ {
			masks[n][i/8] |= 0xFF << (i % 8 * 8)
		}
	}
	return masks
}()

// wordsFor returns the number of words that a key of n bytes is packed into.
func wordsFor(n int) int { return (n + 15 - headBytes) >> 3 }

// pack fills the block from a key's start, and returns the block's hash. Where the
// slice has room it reads past the text's end and masks that off, which needs no branch.
func (b *block) pack(tag uint8, text []byte) uint64 {
	var source *[blockBytes]byte
	if cap(text) >= blockBytes {
		source = (*[blockBytes]byte)(text[:blockBytes])
	} else {
		source = new([blockBytes]byte)
		copy(source[:], text)
	}
	mask, le := &textMasks[min(len(text), blockBytes)], binary.LittleEndian
	w0 := le.Uint64(source[0:])<<24&mask[0] | uint64(tag)<<tagShift | uint64(len(text))
	w1, w2, w3 := le.Uint64(source[5:])&mask[1], le.Uint64(source[13:])&mask[2], le.Uint64(source[21:])&mask[3]
	w4, w5 := le.Uint64(source[29:])&mask[4], le.Uint64(source[37:])&mask[5]
	b[0], b[1], b[2], b[3], b[4], b[5] = w0, w1, w2, w3, w4, w5
	return mix(mix(w0^seeds[0], w1^seeds[1])+mix(w2^seeds[2], w3^seeds[3])+mix(w4^seeds[4], w5^seeds[5]), 0x9E3779B97F4A7C15)
}

// packRest fills words from what follows a key's first block, and returns the key's hash.
func packRest(words []uint64, text []byte, hash uint64) uint64 {
	for i := range words {
		var padded [8]byte
		copy(padded[:], text[blockBytes+8*i:])
		words[i] = binary.LittleEndian.Uint64(padded[:])
		hash = mix(words[i]^seeds[0], hash^seeds[1])
	}
	return hash
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func (b *block) equals(o *block) bool {
	return (b[0]^o[0])|(b[1]^o[1])|(b[2]^o[2])|(b[3]^o[3])|(b[4]^o[4])|(b[5]^o[5]) == 0
}

// equal compares a packed key with the one that stored starts with. Their first
// words differ if their lengths do, so it never compares past the stored one.
func equal(key, stored []uint64) bool {
	for i, word := range key {
		if stored[i] != word {
			return false
		}
	}
	return true
}
