//go:build purego || !amd64

package simd

const hasAVX2Kernels, hasWide = false, false

func markLead(*leadTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no such kernel on this CPU")
}

func listAnchors(*Mark, int, Anchor, *Anchor) int { panic("simd: no such kernel on this CPU") }

func shortlistAnchors(*Shortlist, *byte, *Mark, int, Anchor, *Anchor) int {
	panic("simd: no such kernel on this CPU")
}

func markTokenSteps(*Classes, int, *Shapes, *Mark, *tokenProgress) {
	panic("simd: no such kernel on this CPU")
}

func sieveAnchors(*Sieve, *byte, *Anchor, int) int { panic("simd: no such kernel on this CPU") }

func matchSets(*[DigitSets][16]uint8, *byte, int, *byte) { panic("simd: no such kernel on this CPU") }

func markWide(*wideTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no such kernel on this CPU")
}

func matchSetsWide(*[128]uint8, *byte, int, *byte) { panic("simd: no such kernel on this CPU") }

func joinDigits(*byte, int, *shapeStep) uint64 { panic("simd: no such kernel on this CPU") }

func classifyWide(*wideTables, *[256]uint8, *byte, int, *byte) {
	panic("simd: no such kernel on this CPU")
}

func markASCII(*wideTables, *byte, int, *Mark) (used, lines int) {
	panic("simd: no such kernel on this CPU")
}

func lacksNUL(*byte, int) bool { panic("simd: no such kernel on this CPU") }

func recallAnchors(*[memoSlots]memoSlot, *byte, *Anchor, int) {
	panic("simd: no such kernel on this CPU")
}
