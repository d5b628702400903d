//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// hasWide says that the kernels of AVX-512 can stand in for some.
var hasWide = hasVector && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI

const hasAVX2Kernels = true

// markLead is markVector for a filter that has leadTables.
//
//go:noescape
func markLead(tables *leadTables, text *byte, n int, marks *Mark) (used, lines int)

// listAnchors is Filter.Anchors. It reads one mark more.
//
//go:noescape
func listAnchors(marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)

// shortlistAnchors is Filter.Shortlisted. It also reads the byte before each anchor, and its run's whole Window.
//
//go:noescape
func shortlistAnchors(s *Shortlist, text *byte, marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)

// markTokenSteps is tokenProgress.markStep for the first groups of vectorSteps.
//
//go:noescape
func markTokenSteps(c *Classes, groups int, shapes *Shapes, marks *Mark, progress *tokenProgress)

// sieveAnchors is Sieve.Keep for anchors whose signatures lie wholly in the text.
//
//go:noescape
func sieveAnchors(s *Sieve, text *byte, anchors *Anchor, count int) (kept int)

// matchSets is DigitShapes.findMembers. bits is the start of the first set's members.
//
//go:noescape
func matchSets(columns *[DigitSets][16]uint8, text *byte, n int, bits *byte)

// markWide is markVector for a filter that has wideTables. It reads two bytes more than n.
//
//go:noescape
func markWide(tables *wideTables, text *byte, n int, marks *Mark) (used, lines int)

// matchSetsWide is matchSets with AVX-512.
//
//go:noescape
func matchSetsWide(entries *[128]uint8, text *byte, n int, bits *byte)

// joinDigits is DigitShapes.join. It reads two bytes before each set's bits.
//
//go:noescape
func joinDigits(bits *byte, steps int, shapes *shapeStep) (found uint64)

// classifyWide is classifyVector for a filter that has wideTables. It reads two bytes more than n.
//
//go:noescape
func classifyWide(tables *wideTables, entries *[256]uint8, text *byte, n int, bits *byte)

// markASCII is markWide for the first bank, with a third of the lookups. It takes the second and the third byte without their high bits.
//
//go:noescape
func markASCII(tables *wideTables, text *byte, n int, marks *Mark) (used, lines int)

// lacksNUL reports whether none of n bytes is 0, nor any before them in their first aligned 32. n is a multiple of nulStep, and not 0.
//
//go:noescape
func lacksNUL(text *byte, n int) bool

// recallAnchors is Memo.Recall for anchors whose windows lie wholly in the text.
//
//go:noescape
func recallAnchors(slots *[memoSlots]memoSlot, text *byte, anchors *Anchor, count int)
