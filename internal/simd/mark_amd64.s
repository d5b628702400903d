//go:build !purego

#include "textflag.h"
#include "marks_amd64.h"
#include "pairs_amd64.h"

// HALF leaves, for the 32 bytes at off, the unselected ones in miss and the LFs in lf.
#define HALF(off, miss, lf) \
	VMOVDQU   off(SI)(AX*1), Y0     \
	VMOVDQU   (off+1)(SI)(AX*1), Y1 \
	UNSELECTED                      \
	VPCMPEQB  Y13, Y0, Y0           \
	VPMOVMSKB Y3, miss              \
	VPMOVMSKB Y0, lf

// LEAD is HALF by membership, and leaves the selected bytes in hit.
#define LEAD(off, hit, lf) \
	VMOVDQU   off(SI)(AX*1), Y0     \
	VMOVDQU   (off+1)(SI)(AX*1), Y1 \
	VPSHUFB   Y0, Y8, Y2            \
	VPSHUFB   Y1, Y10, Y3           \
	VPCMPEQB  Y0, Y2, Y2            \
	VPCMPEQB  Y1, Y3, Y3            \
	VPCMPEQB  Y0, Y9, Y4            \
	VPAND     Y4, Y3, Y3            \
	VPOR      Y2, Y3, Y3            \
	VPCMPEQB  Y13, Y0, Y0           \
	VPMOVMSKB Y3, hit               \
	VPMOVMSKB Y0, lf

// STORE joins the halves in R8 to R11 for STORE_MARK.
#define STORE(flip) \
	SHLQ $32, R10    \
	SHLQ $32, R11    \
	ORQ  R10, R8     \
	ORQ  R11, R9     \
	STORE_MARK(flip)

// func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markVector(SB), NOSPLIT, $0-48
	MOVQ           tables+0(FP), R12
	MOVQ           text+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           marks+24(FP), DI
	VBROADCASTI128 0(R12), Y8
	VBROADCASTI128 16(R12), Y9
	VBROADCASTI128 32(R12), Y10
	VBROADCASTI128 48(R12), Y11
	MOVL           $0x0F, AX
	VMOVD          AX, X12
	VPBROADCASTB   X12, Y12
	VPCMPEQB       Y14, Y14, Y14
	START
	PCALIGN        $32

stride:
	HALF(0, R8, R9)
	HALF(32, R10, R11)
	STORE($-1)
	CMPQ AX, CX
	JB   stride
	FINISH
	MOVQ AX, used+32(FP)
	MOVQ BX, lines+40(FP)
	RET

// func markLead(tables *leadTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markLead(SB), NOSPLIT, $0-48
	MOVQ           tables+0(FP), AX
	MOVQ           text+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           marks+24(FP), DI
	VBROADCASTI128 0(AX), Y8
	VPBROADCASTB   16(AX), Y9
	VBROADCASTI128 32(AX), Y10
	START
	PCALIGN        $32

stride:
	LEAD(0, R8, R9)
	LEAD(32, R10, R11)
	STORE($0)
	CMPQ AX, CX
	JB   stride
	FINISH
	MOVQ AX, used+32(FP)
	MOVQ BX, lines+40(FP)
	RET
