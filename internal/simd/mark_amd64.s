//go:build !purego

#include "textflag.h"

// HALF leaves, for the 32 bytes at off, the unselected ones in miss and the LFs in lf.
#define HALF(off, miss, lf) \
	VMOVDQU   off(SI)(AX*1), Y0     \
	VMOVDQU   (off+1)(SI)(AX*1), Y1 \
	VPSRLW    $4, Y0, Y2            \
	VPSRLW    $4, Y1, Y3            \
	VPAND     Y12, Y2, Y2           \
	VPAND     Y12, Y3, Y3           \
	VPSHUFB   Y0, Y8, Y4            \
	VPSHUFB   Y2, Y9, Y2            \
	VPSHUFB   Y1, Y10, Y1           \
	VPSHUFB   Y3, Y11, Y3           \
	VPOR      Y4, Y2, Y2            \
	VPOR      Y1, Y3, Y3            \
	VPOR      Y2, Y3, Y3            \
	VPCMPEQB  Y14, Y3, Y3           \
	VPCMPEQB  Y13, Y0, Y0           \
	VPMOVMSKB Y3, miss              \
	VPMOVMSKB Y0, lf

// func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markVector(SB), NOSPLIT, $0-48
	MOVQ tables+0(FP), AX
	MOVQ text+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ marks+24(FP), DI

	VBROADCASTI128 0(AX), Y8
	VBROADCASTI128 16(AX), Y9
	VBROADCASTI128 32(AX), Y10
	VBROADCASTI128 48(AX), Y11
	MOVL           $0x0F, AX
	VMOVD          AX, X12
	VPBROADCASTB   X12, Y12
	MOVL           $0x0A, AX
	VMOVD          AX, X13
	VPBROADCASTB   X13, Y13
	VPCMPEQB       Y14, Y14, Y14

	XORL AX, AX // offset
	XORL BX, BX // lines
	XORL DX, DX // marks kept, times three words

	PCALIGN $32

stride:
	PREFETCHT0 2048(SI)(AX*1)
	HALF(0, R8, R9)
	HALF(32, R10, R11)
	SHLQ $32, R10
	SHLQ $32, R11
	ORQ  R10, R8
	ORQ  R11, R9

	// Always store, and advance only past a mark that selects: no branch to mispredict.
	LEAQ    3(DX), R10
	MOVQ    R9, 8(DI)(DX*8)
	MOVL    AX, 16(DI)(DX*8)
	MOVL    BX, 20(DI)(DX*8)
	XORQ    $-1, R8
	MOVQ    R8, (DI)(DX*8)
	CMOVQNE R10, DX
	POPCNTQ R9, R9
	ADDQ    R9, BX
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      stride

	VZEROUPPER
	MOVQ DX, AX
	XORL DX, DX
	MOVL $3, CX
	DIVL CX
	MOVQ AX, used+32(FP)
	MOVQ BX, lines+40(FP)
	RET
