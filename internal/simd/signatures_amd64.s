//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "anchors_amd64.h"

// The 16 bytes from the n-th on are a mask without its first 16-n.
DATA masks<>+0(SB)/8, $0
DATA masks<>+8(SB)/8, $0
DATA masks<>+16(SB)/8, $-1
DATA masks<>+24(SB)/8, $-1
GLOBL masks<>(SB), RODATA|NOPTR, $32

#define SPLAT(value, x) \
	MOVL         $value, AX \
	VMOVD        AX, x      \
	VPBROADCASTB x, x

// func sieveAnchors(s *Sieve, text *byte, anchors *Anchor, count int) (kept int)
TEXT ·sieveAnchors(SB), NOSPLIT, $0-40
	MOVQ  s+0(FP), R8
	MOVQ  Sieve_Signatures(R8), AX
	MOVQ  Signatures_words(AX), R9
	MOVQ  Signatures_shift(AX), R10
	MOVQ  text+8(FP), R11
	MOVQ  Sieve_DotOffset(R8), R12
	LEAQ  -const_BeforeDot(R11)(R12*1), R12 // the window of the anchor at 0
	LEAQ  masks<>+16(SB), R13
	MOVQ  anchors+16(FP), SI
	MOVQ  SI, DI
	MOVQ  count+24(FP), CX
	IMULQ $Anchor__size, CX
	ADDQ  SI, CX

	// A byte is outside a range if it is greater than the range's limit, as a signed number,
	// once the range's shift has been added. The shift takes the first of the range to -128.
	SPLAT(0x20, X8)
	SPLAT(0x50, X9)
	SPLAT(0x89, X10)
	SPLAT(0x1F, X11)
	SPLAT(0x99, X12)
	MOVQ    $const_lowSeed, AX
	MOVQ    $const_highSeed, BX
	VMOVQ   AX, X13
	VPINSRQ $1, BX, X13, X13
	PCALIGN $32

	// The first pass leaves each signature in the place of Line and Run, and starts to load its word.
sign:
	MOVL      Anchor_At(SI), AX
	VMOVDQU   (R12)(AX*1), X0
	VPOR      X8, X0, X1
	VPADDB    X9, X0, X2
	VPCMPGTB  X10, X2, X2 // no digit
	VPADDB    X11, X1, X3
	VPCMPGTB  X12, X3, X3 // no letter
	VPAND     X2, X3, X2
	VPMOVMSKB X2, BX
	ANDL      $((1<<const_BeforeDot)-1), BX
	LEAL      1(BX)(BX*1), BX
	BSRL      BX, BX      // how many bytes precede the label
	NEGQ      BX
	VPAND     (R13)(BX*1), X1, X1
	VPXOR     X13, X1, X1
	VMOVQ     X1, DX
	VPEXTRQ   $1, X1, BX
	MULXQ     BX, BX, DX
	XORQ      DX, BX      // the signature

	MOVQ       BX, Anchor_Line(SI)
	SHRXQ      R10, BX, DX
	PREFETCHT0 (R9)(DX*8)
	ADDQ       $Anchor__size, SI
	CMPQ       SI, CX
	JB         sign

	MOVQ    DI, SI
	PCALIGN $32

judge:
	MOVL  Anchor_At(SI), AX
	MOVQ  Anchor_Line(SI), BX
	SHRXQ R10, BX, DX
	MOVQ  (R9)(DX*8), DX
	SHRXQ BX, DX, R14
	SHRQ  $6, BX
	SHRXQ BX, DX, R15
	ANDQ  R15, R14
	SHRQ  $6, BX
	SHRXQ BX, DX, R15
	ANDQ  R15, R14
	ANDL  $1, R14
	MOVQ  AX, Anchor_At(DI) // and 0 for its Line
	MOVL  R14, Anchor_Run(DI)

	// It always stores an anchor, and advances only past one that is kept: no branch to mispredict.
	TRIPLES_AT(Sieve_Wanted, R8, R11, DX)
	ORQ     R14, DX
	LEAQ    Anchor__size(DI), BX
	CMOVQNE BX, DI
	ADDQ    $Anchor__size, SI
	CMPQ    SI, CX
	JB      judge

	COUNT_ANCHORS(anchors+16(FP))
	MOVQ AX, kept+32(FP)
	RET
