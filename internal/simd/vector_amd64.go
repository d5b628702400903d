//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
