//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "pairs_amd64.h"

// SPLAT defines 32 copies of the byte that fills a word.
#define SPLAT(name, word) \
	DATA  name+0(SB)/8, $word  \
	DATA  name+8(SB)/8, $word  \
	DATA  name+16(SB)/8, $word \
	DATA  name+24(SB)/8, $word \
	GLOBL name(SB), RODATA|NOPTR, $32

// A byte is in a range if it is less than the range's limit, as a signed number, once
// the range's shift has been added. The shift takes the first of the range to -128.
SPLAT(digitShift<>, 0x5050505050505050)
SPLAT(digitLimit<>, 0x8A8A8A8A8A8A8A8A)
SPLAT(upperShift<>, 0x3F3F3F3F3F3F3F3F)
SPLAT(lowerShift<>, 0x1F1F1F1F1F1F1F1F)
SPLAT(letterLimit<>, 0x9A9A9A9A9A9A9A9A)
SPLAT(lowNibble<>, 0x0F0F0F0F0F0F0F0F)
SPLAT(dot<>, 0x2E2E2E2E2E2E2E2E)
SPLAT(dash<>, 0x2D2D2D2D2D2D2D2D)
SPLAT(underscore<>, 0x5F5F5F5F5F5F5F5F)
SPLAT(colon<>, 0x3A3A3A3A3A3A3A3A)
SPLAT(newline<>, 0x0A0A0A0A0A0A0A0A)

#define STORE(bytes, mask) \
	VPMOVMSKB bytes, AX \
	MOVL      AX, (mask)(DI)

// HALF classifies the 32 bytes at off, into each bitmap from the byte half on.
#define HALF(off, half) \
	VMOVDQU   off(SI), Y0              \
	VMOVDQU   (off+1)(SI), Y1          \
	UNSELECTED                         \
	VPMOVMSKB Y3, AX                   \
	NOTL      AX                       \
	MOVL      AX, (Classes_Selected+half)(DI) \
	STORE(Y0, Classes_Wide+half)       \
	VPCMPEQB  colon<>(SB), Y0, Y1      \
	STORE(Y1, Classes_Colon+half)      \
	VPCMPEQB  newline<>(SB), Y0, Y1    \
	STORE(Y1, Classes_Newline+half)    \
	VPCMPEQB  dot<>(SB), Y0, Y1        \
	STORE(Y1, Classes_Dot+half)        \
	VPADDB    digitShift<>(SB), Y0, Y2 \
	VPCMPGTB  Y2, Y6, Y2               \
	STORE(Y2, Classes_Digit+half)      \
	VPADDB    upperShift<>(SB), Y0, Y3 \
	VPCMPGTB  Y3, Y7, Y3               \
	STORE(Y3, Classes_Upper+half)      \
	VPADDB    lowerShift<>(SB), Y0, Y4 \
	VPCMPGTB  Y4, Y7, Y4               \
	VPCMPEQB  Y13, Y0, Y5              \
	VPCMPEQB  underscore<>(SB), Y0, Y0 \
	VPOR      Y1, Y2, Y1               \
	VPOR      Y3, Y4, Y3               \
	VPOR      Y5, Y0, Y0               \
	VPOR      Y1, Y3, Y1               \
	VPOR      Y1, Y0, Y0               \
	STORE(Y0, Classes_Name+half)

// func classifyVector(tables *nibbleTables, text *byte, n int, bits *byte)
TEXT ·classifyVector(SB), NOSPLIT, $0-32
	MOVQ           tables+0(FP), R12
	MOVQ           text+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           bits+24(FP), DI
	ADDQ           SI, CX
	VBROADCASTI128 0(R12), Y8
	VBROADCASTI128 16(R12), Y9
	VBROADCASTI128 32(R12), Y10
	VBROADCASTI128 48(R12), Y11
	VMOVDQU        digitLimit<>(SB), Y6
	VMOVDQU        letterLimit<>(SB), Y7
	VMOVDQU        lowNibble<>(SB), Y12
	VMOVDQU        dash<>(SB), Y13
	VPCMPEQB       Y14, Y14, Y14
	PCALIGN        $32

stride:
	PREFETCHT0 2048(SI)
	HALF(0, 0)
	HALF(32, 4)
	ADDQ       $64, SI
	ADDQ       $8, DI
	CMPQ       SI, CX
	JB         stride
	VZEROUPPER
	RET
