package simd

import (
	"encoding/binary"
	"math/bits"
)

const (
	eachByte = 0x0101010101010101
	lowSeven = 0x7F * eachByte
)

// markPortable is markVector on eight bytes at a time.
func (f *Filter) markPortable(text []byte, marks []Mark) (used, lines int) {
	for offset := 0; offset+Stride < len(text); offset += Stride {
		stride := (*[Stride + 1]byte)(text[offset:])
		var selected, newlines uint64
		for i := 0; i < Stride; i += 8 {
			b := (*[9]byte)(stride[i:])
			selected |= f.selectEight(b) << i
			newlines |= bytesEqualTo((*[8]byte)(b[:]), '\n') << i
		}
		marks[used] = Mark{selected, newlines, uint32(offset), uint32(lines)}
		lines += bits.OnesCount64(newlines)
		if selected != 0 {
			used++
		}
	}
	return used, lines
}

// selectEight returns one bit for each of the first eight bytes that is selected.
func (f *Filter) selectEight(b *[9]byte) uint64 {
	const lowBytes = 0x00FF00FF00FF00FF
	even := uint64(f.first[b[0]]&f.second[b[1]]) | uint64(f.first[b[2]]&f.second[b[3]])<<16 |
		uint64(f.first[b[4]]&f.second[b[5]])<<32 | uint64(f.first[b[6]]&f.second[b[7]])<<48
	odd := uint64(f.first[b[1]]&f.second[b[2]]) | uint64(f.first[b[3]]&f.second[b[4]])<<16 |
		uint64(f.first[b[5]]&f.second[b[6]])<<32 | uint64(f.first[b[7]]&f.second[b[8]])<<48
	return nonZeroBytes((even|even>>8)&lowBytes | (odd|odd<<8)&^lowBytes)
}

// gatherBit returns one bit of each byte of word.
func gatherBit(word uint64, bit int) uint64 {
	const gather = 0x0102040810204080 // moves the eight low bits into the top byte
	return word >> bit & eachByte * gather >> 56
}

// nonZeroBytes returns one bit for each byte of word that is not zero.
func nonZeroBytes(word uint64) uint64 { return gatherBit(word&lowSeven+lowSeven|word, 7) }

// bytesEqualTo returns one bit for each of the bytes that is c.
func bytesEqualTo(b *[8]byte, c uint64) uint64 {
	return nonZeroBytes(binary.LittleEndian.Uint64(b[:])^c*eachByte) ^ 0xFF
}
