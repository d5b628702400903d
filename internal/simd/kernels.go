//go:build (amd64 || arm64) && !purego

package simd

// markVector is Filter.strides.
//
//go:noescape
func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)

// Names has a bit for each byte of a window that can be part of a normal name
// (lower case, digits, ".", "-" and "_"), and one for each dot. vector must be
// false unless Enabled.
//
//go:noescape
func Names(window *[NameWindow]byte, vector bool) (name, dots uint32)

// Prefetch starts loading the word's cache line, and does not wait for it.
//
//go:noescape
func Prefetch(word *uint64)
