package view

import (
	"encoding/binary"
	"unsafe"
)

// Word reads s[i:i+8] as a little-endian number, with no check of the bounds.
func Word(s string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// WordBytes returns the memory of words as bytes.
func WordBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}
