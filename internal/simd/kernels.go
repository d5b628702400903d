//go:build (amd64 || arm64) && !purego

package simd

// markVector is Filter.strides.
//
//go:noescape
func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)

// match is Set.Match.
//
//go:noescape
func match(s *Set, window *[Window]byte) (members, dots uint64)

// Prefetch starts loading the word's cache line, and does not wait for it.
//
//go:noescape
func Prefetch(word *uint64)
