//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A slot's run ends within its text, so a longer run differs there, and a slot's value is never taken for text.
//
// func recallAnchors(slots *[memoSlots]memoSlot, text *byte, anchors *Anchor, count int)
TEXT ·recallAnchors(SB), NOSPLIT, $0-32
	MOVQ    slots+0(FP), R8
	MOVQ    text+8(FP), R9
	SUBQ    $const_MemoLead, R9 // the window of the anchor at 0
	MOVQ    anchors+16(FP), DI
	MOVQ    count+24(FP), CX
	IMULQ   $Anchor__size, CX
	ADDQ    DI, CX
	MOVQ    $const_memoSeed, R10
	MOVQ    $const_memoFactor, R11
	XORL    R12, R12
	PCALIGN $32

anchor:
	MOVL    Anchor_At(DI), SI
	ADDQ    R9, SI
	MOVWLZX Anchor_Run(DI), DX
	LEAL    (DX*8), AX
	BZHIQ   AX, const_MemoLead+const_RunStart(SI), AX
	IMULQ   R10, AX
	ADDQ    (SI), AX
	RORXQ   $32, const_memoFrame-8(SI)(DX*1), BX
	XORQ    BX, AX
	IMULQ   R11, AX
	SHRQ    $(64-const_memoBits), AX
	LEAL    1(AX), R13
	SHLQ    $6, AX // the size of a slot

	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	VPCMPEQB  (R8)(AX*1), Y0, Y0
	VPCMPEQB  32(R8)(AX*1), Y1, Y1
	VPMOVMSKB Y0, SI
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       SI, BX
	NOTQ      BX
	ADDL      $const_memoFrame, DX
	BZHIQ     DX, BX, BX // the bytes that differ
	CMOVLNE   R12, R13
	CMPQ      memoSlot_value(R8)(AX*1), R12
	CMOVLEQ   R12, R13
	MOVW      R13, Anchor_Memo(DI)
	ADDQ      $Anchor__size, DI
	CMPQ      DI, CX
	JB        anchor
	VZEROUPPER
	RET
