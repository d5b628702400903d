//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func lacksNUL(text *byte, n int) bool
TEXT ·lacksNUL(SB), NOSPLIT, $0-17
	MOVQ     text+0(FP), SI
	MOVQ     n+8(FP), CX
	VMOVDQU  -32(SI)(CX*1), Y0 // which the aligned steps may not reach
	VMOVDQA  Y0, Y1
	ANDQ     $-32, SI
	ADDQ     SI, CX
	PCALIGN  $32

step: // Y0 and Y1 hold the least bytes so far
	PREFETCHT0 2048(SI)
	PREFETCHT0 2112(SI)
	PREFETCHT0 2176(SI)
	PREFETCHT0 2240(SI)
	VPMINUB    (SI), Y0, Y0
	VPMINUB    32(SI), Y1, Y1
	VPMINUB    64(SI), Y0, Y0
	VPMINUB    96(SI), Y1, Y1
	VPMINUB    128(SI), Y0, Y0
	VPMINUB    160(SI), Y1, Y1
	VPMINUB    192(SI), Y0, Y0
	VPMINUB    224(SI), Y1, Y1
	ADDQ       $const_nulStep, SI
	CMPQ       SI, CX
	JB         step
	VPMINUB    Y1, Y0, Y0
	VPXOR      X1, X1, X1
	VPCMPEQB   Y1, Y0, Y0
	VPTEST     Y0, Y0
	SETEQ      ret+16(FP)
	VZEROUPPER
	RET
