//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1

//go:noescape
func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)

// Names has a bit for each byte of a window that can be part of a normal name
// (lower case, digits, ".", "-" and "_"), and one for each dot. vector must be
// false unless Enabled.
//
//go:noescape
func Names(window *[NameWindow]byte, vector bool) (name, dots uint32)
