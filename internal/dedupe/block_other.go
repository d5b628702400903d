//go:build !linux || race

package dedupe

// The race detector sees only the Go heap, so it gets this plain twin too.

func mapBlock(words int) ([]uint64, error) { return make([]uint64, words), nil }

func unmapBlock([]uint64) {}
