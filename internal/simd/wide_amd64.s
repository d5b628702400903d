//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "marks_amd64.h"

// TABLE loads the n-th of a wideTables.
#define TABLE(n, low, high, past) \
	VMOVDQU64 (192*n)(AX), low      \
	VMOVDQU64 (192*n+64)(AX), high  \
	VMOVDQU64 (192*n+128)(AX), past

// LOOK_UP leaves in out the entries of some bytes. isPast marks those past ASCII.
#define LOOK_UP(bytes, isPast, low, high, past, out) \
	VMOVDQA64 bytes, out               \
	VPERMI2B  high, low, out           \
	VPERMB    past, bytes, isPast, out

#define AND_OF_THREE $0x80

// LOAD_TABLES takes the wideTables at AX.
#define LOAD_TABLES \
	TABLE(0, Z14, Z15, Z16)                     \
	TABLE(1, Z17, Z18, Z19)                     \
	TABLE(2, Z20, Z21, Z22)                     \
	TABLE(3, Z23, Z24, Z25)                     \
	TABLE(4, Z26, Z27, Z28)                     \
	TABLE(5, Z29, Z30, Z31)

// SELECT leaves in K4 the selected bytes of the stride at SI+AX, in Z0 its bytes, and in K1 those past ASCII.
#define SELECT \
	VMOVDQU64  (SI)(AX*1), Z0                   \
	VMOVDQU64  1(SI)(AX*1), Z1                  \
	VMOVDQU64  2(SI)(AX*1), Z2                  \
	VPMOVB2M   Z0, K1                           \
	VPMOVB2M   Z1, K2                           \
	VPMOVB2M   Z2, K3                           \
	LOOK_UP(Z0, K1, Z14, Z15, Z16, Z3)          \
	LOOK_UP(Z1, K2, Z17, Z18, Z19, Z4)          \
	LOOK_UP(Z2, K3, Z20, Z21, Z22, Z5)          \
	LOOK_UP(Z0, K1, Z23, Z24, Z25, Z6)          \
	LOOK_UP(Z1, K2, Z26, Z27, Z28, Z7)          \
	LOOK_UP(Z2, K3, Z29, Z30, Z31, Z8)          \
	VPTERNLOGQ AND_OF_THREE, Z4, Z5, Z3         \
	VPTERNLOGQ AND_OF_THREE, Z7, Z8, Z6         \
	VPORQ      Z3, Z6, Z3                       \
	VPTESTMB   Z3, Z3, K4

// func markWide(tables *wideTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markWide(SB), NOSPLIT, $0-48
	MOVQ         tables+0(FP), AX
	MOVQ         text+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         marks+24(FP), DI
	LOAD_TABLES
	START
	VPBROADCASTB X13, Z13
	PCALIGN      $32

stride:
	SELECT
	VPCMPEQB   Z13, Z0, K2
	KMOVQ      K4, R8
	KMOVQ      K2, R9
	STORE_MARK($0)
	CMPQ       AX, CX
	JB         stride
	FINISH
	MOVQ       AX, used+32(FP)
	MOVQ       BX, lines+40(FP)
	RET

// func markASCII(tables *wideTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markASCII(SB), NOSPLIT, $0-48
	MOVQ         tables+0(FP), AX
	MOVQ         text+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         marks+24(FP), DI
	LOAD_TABLES
	START
	VPBROADCASTB X13, Z13
	VPXORQ       Z12, Z12, Z12
	PCALIGN      $32

stride:
	VMOVDQU64  (SI)(AX*1), Z0
	VMOVDQU64  1(SI)(AX*1), Z1
	VMOVDQU64  2(SI)(AX*1), Z2
	VPCMPEQB   Z13, Z0, K2
	VPMAXSB    Z12, Z0, Z0 // a byte past ASCII becomes NUL, which starts no pair
	VPERMI2B   Z15, Z14, Z0
	VPERMI2B   Z18, Z17, Z1
	VPERMI2B   Z21, Z20, Z2
	VPANDQ     Z1, Z2, Z1
	VPTESTMB   Z0, Z1, K1
	KMOVQ      K1, R8
	KMOVQ      K2, R9
	STORE_MARK($0)
	CMPQ       AX, CX
	JB         stride
	FINISH
	MOVQ       AX, used+32(FP)
	MOVQ       BX, lines+40(FP)
	RET

#define SPLAT(name, word) \
	DATA  name+0(SB)/4, $word \
	GLOBL name(SB), RODATA|NOPTR, $4

SPLAT(dot<>, 0x2E2E2E2E)
SPLAT(colon<>, 0x3A3A3A3A)
SPLAT(newline<>, 0x0A0A0A0A)

// EQUAL stores the bytes of Z0 that are the one which fills a word.
#define EQUAL(word, bitmap) \
	VPBROADCASTD word(SB), Z1   \
	VPCMPEQB     Z1, Z0, K3     \
	KMOVQ        K3, bitmap(DI)

// CLASS stores the ASCII bytes, which K2 marks, whose entries in Z0 have a bit.
#define CLASS(bit, bitmap) \
	VPTESTMB bit, Z0, K2, K3 \
	KMOVQ    K3, bitmap(DI)

#define CLASS_BIT(n, z) \
	MOVL         $(1<<n), BX \
	VPBROADCASTB BX, z

// func classifyWide(tables *wideTables, entries *[256]uint8, text *byte, n int, bits *byte)
TEXT ·classifyWide(SB), NOSPLIT, $0-40
	MOVQ      tables+0(FP), AX
	MOVQ      entries+8(FP), DX
	MOVQ      text+16(FP), SI
	MOVQ      n+24(FP), CX
	MOVQ      bits+32(FP), DI
	LOAD_TABLES
	VMOVDQU64 (DX), Z9
	VMOVDQU64 64(DX), Z10
	CLASS_BIT(const_nameBit, Z11)
	CLASS_BIT(const_digitBit, Z12)
	CLASS_BIT(const_upperBit, Z13)
	XORL      AX, AX
	PCALIGN   $32

stride:
	PREFETCHT0   2048(SI)(AX*1)
	SELECT
	KMOVQ        K4, Classes_Selected(DI)
	KMOVQ        K1, Classes_Wide(DI)
	KNOTQ        K1, K2
	EQUAL(dot<>, Classes_Dot)
	EQUAL(colon<>, Classes_Colon)
	EQUAL(newline<>, Classes_Newline)
	VPERMI2B     Z10, Z9, Z0
	CLASS(Z11, Classes_Name)
	CLASS(Z12, Classes_Digit)
	CLASS(Z13, Classes_Upper)
	ADDQ         $64, AX
	ADDQ         $8, DI
	CMPQ         AX, CX
	JB           stride
	VZEROUPPER
	RET
