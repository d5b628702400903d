//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

const hasMarkSets = true

// markSets is markVector for a filter that has sets.
//
//go:noescape
func markSets(tables *setTables, text *byte, n int, marks *Mark) (used, lines int)
