//go:build purego || !(amd64 || arm64)

package simd

const (
	vectorName = ""
	hasVector  = false
)

func markVector(*nibbleTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no vector path on this CPU")
}

// Names is namePortable.
func Names(window *[NameWindow]byte, vector bool) (name, dots uint32) {
	return namePortable(window, vector)
}

// Prefetch is only a hint.
func Prefetch(*uint64) {}
