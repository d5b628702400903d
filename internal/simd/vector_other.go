//go:build purego || !(amd64 || arm64)

package simd

const (
	vectorName = ""
	hasVector  = false
)

func markVector(*nibbleTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no vector path on this CPU")
}

func classifyVector(*nibbleTables, *byte, int, *byte) { panic("simd: no vector path on this CPU") }

func match(s *Set, window *[Window]byte) (members, dots uint64) { return matchPortable(s, window) }

// Prefetch is only a hint.
func Prefetch(*uint64) {}

// PrefetchByte is only a hint.
func PrefetchByte(*byte) {}

// PrefetchTwo is only a hint.
func PrefetchTwo(_, _ *uint64) {}
