//go:build purego || !amd64

package simd

const hasMarkSets = false

func markSets(*setTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no such kernel on this CPU")
}
