package gitignore

import (
	"encoding/binary"
	"math"
)

const (
	bitmapHeaderSize = 8 // the number of bits, then that of words
	wordSize         = 8
	wordBits         = 64
)

// decodeBitmap returns the first size bits of the EWAH bitmap that data starts with, if it is not empty.
// The bitmap is a series of markers, each for a run of equal words and for the plain words that follow it.
func decodeBitmap(data []byte, size int) (bits []bool, ok bool) {
	if len(data) == 0 {
		return make([]bool, size), true
	}
	if len(data) < bitmapHeaderSize {
		return nil, false
	}
	wordCount := uint64(binary.BigEndian.Uint32(data[4:]))
	words := data[bitmapHeaderSize:]
	if wordCount*wordSize > uint64(len(words)) {
		return nil, false
	}
	var plainWords uint64
	for i := range wordCount {
		word := binary.BigEndian.Uint64(words[i*wordSize:])
		if plainWords > 0 {
			plainWords--
			for bit := 0; bit < wordBits && len(bits) < size; bit++ {
				bits = append(bits, word>>bit&1 == 1)
			}
			continue
		}
		runBits := (word >> 1 & math.MaxUint32) * wordBits
		for range min(runBits, uint64(size-len(bits))) {
			bits = append(bits, word&1 == 1)
		}
		plainWords = word >> 33
	}
	return append(bits, make([]bool, size-len(bits))...), plainWords == 0
}
