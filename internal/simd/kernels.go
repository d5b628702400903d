//go:build (amd64 || arm64) && !purego

package simd

// markVector is Filter.strides.
//
//go:noescape
func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)

// classifyVector is Filter.classifyStrides. bits is where it starts to write in the first Bitmap of a Classes.
//
//go:noescape
func classifyVector(tables *nibbleTables, text *byte, n int, bits *byte)

// match is Set.Match.
//
//go:noescape
func match(s *Set, window *[Window]byte) (members, dots uint64)

// Prefetch starts loading the word's cache line, and does not wait for it.
//
//go:noescape
func Prefetch(word *uint64)

// PrefetchByte is Prefetch for a byte.
//
//go:noescape
func PrefetchByte(b *byte)

// PrefetchTwo is Prefetch for two words.
//
//go:noescape
func PrefetchTwo(first, second *uint64)
