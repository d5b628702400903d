//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

const hasAVX2Kernels = true

// markLead is markVector for a filter that has leadTables.
//
//go:noescape
func markLead(tables *leadTables, text *byte, n int, marks *Mark) (used, lines int)

// listAnchors is Filter.Anchors. It reads one mark more.
//
//go:noescape
func listAnchors(marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)

// listAnchorsWithRuns is Filter.AnchorsWithRuns. It also reads each run's whole Window.
//
//go:noescape
func listAnchorsWithRuns(s *Set, text *byte, marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)

// markTokenSteps is tokenProgress.markStep for the first groups of vectorSteps.
//
//go:noescape
func markTokenSteps(c *Classes, groups int, shapes *Shapes, marks *Mark, progress *tokenProgress)

// sieveAnchors is Sieve.Keep for anchors whose signatures lie wholly in the text.
//
//go:noescape
func sieveAnchors(s *Sieve, text *byte, anchors *Anchor, count int) (kept int)

// matchSets is Sets.matchStrides. bits is where it starts to write in the first set of a Members.
//
//go:noescape
func matchSets(columns *[SetCount][16]uint8, text *byte, n int, bits *byte)
