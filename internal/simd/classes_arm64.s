//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "gather_arm64.h"
#include "pairs_arm64.h"

// The stride is in V24 to V27. Each test below takes 16 of its bytes to a byte of ones for each member.

// INRANGE tests for the bytes from first to first+span.
#define INRANGE(in, first, span, out) \
	VSUB  first.B16, in.B16, V8.B16 \
	VUMIN span.B16, V8.B16, out.B16 \
	VCMEQ V8.B16, out.B16, out.B16

#define IS_DIGIT(in, out) INRANGE(in, V12, V13, out)
#define IS_UPPER(in, out) INRANGE(in, V14, V15, out)
#define IS_DOT(in, out) VCMEQ V28.B16, in.B16, out.B16
#define IS_COLON(in, out) VCMEQ V29.B16, in.B16, out.B16
#define IS_NEWLINE(in, out) VCMEQ V21.B16, in.B16, out.B16

#define IS_WIDE(in, out) \
	VUSHR  $7, in.B16, V8.B16 \
	VCMTST V8.B16, V8.B16, out.B16

// A byte is a name's if its low nibble's column, in V30, has the bit of its high nibble, in V31.
#define IS_NAME(in, out) \
	VAND   V20.B16, in.B16, V8.B16   \
	VUSHR  $4, in.B16, V9.B16        \
	VTBL   V8.B16, [V30.B16], V8.B16 \
	VTBL   V9.B16, [V31.B16], V9.B16 \
	VCMTST V8.B16, V9.B16, out.B16

// TWO_MASKS leaves the masks of two tests in R8 and R9.
#define TWO_MASKS(low, high) \
	low(V24, V0)                \
	low(V25, V1)                \
	low(V26, V2)                \
	low(V27, V3)                \
	high(V24, V4)               \
	high(V25, V5)               \
	high(V26, V6)               \
	high(V27, V7)               \
	VAND V23.B16, V0.B16, V0.B16 \
	VAND V23.B16, V1.B16, V1.B16 \
	VAND V23.B16, V2.B16, V2.B16 \
	VAND V23.B16, V3.B16, V3.B16 \
	VAND V23.B16, V4.B16, V4.B16 \
	VAND V23.B16, V5.B16, V5.B16 \
	VAND V23.B16, V6.B16, V6.B16 \
	VAND V23.B16, V7.B16, V7.B16 \
	GATHER                      \
	VMOV V0.D[0], R8            \
	VMOV V0.D[1], R9

// func classifyVector(tables *nibbleTables, text *byte, n int, bits *byte)
TEXT ·classifyVector(SB), NOSPLIT, $0-32
	MOVD tables+0(FP), R11
	MOVD text+8(FP), R1
	MOVD n+16(FP), R2
	MOVD bits+24(FP), R3

	MOVBU nibbleTables_usesSecondBank(R11), R12
	VLD1  (R11), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI $0x30, V12.B16 // "0"
	VMOVI $9, V13.B16
	VMOVI $0x41, V14.B16 // "A"
	VMOVI $25, V15.B16
	VMOVI $0x8F, V20.B16
	VMOVI $0x0A, V21.B16
	VMOVI $0xFF, V22.B16
	VMOVI $0x2E, V28.B16
	VMOVI $0x3A, V29.B16
	VMOVQ $0xF8F8F8F8F8F8F8A8, $0x7054545050F0F8F8, V30
	VMOVQ $0x8040201008040201, $0, V31
	VDUP  V31.D[0], V23.D2 // each byte's bit in a mask
	ADD   $1, R1, R4

stride:
	VLD1.P 64(R1), [V24.B16, V25.B16, V26.B16, V27.B16]
	TWO_MASKS(IS_NAME, IS_DIGIT)
	MOVD   R8, Classes_Name(R3)
	MOVD   R9, Classes_Digit(R3)
	TWO_MASKS(IS_UPPER, IS_DOT)
	MOVD   R8, Classes_Upper(R3)
	MOVD   R9, Classes_Dot(R3)
	TWO_MASKS(IS_COLON, IS_NEWLINE)
	MOVD   R8, Classes_Colon(R3)
	MOVD   R9, Classes_Newline(R3)
	VLD1.P 64(R4), [V4.B16, V5.B16, V6.B16, V7.B16]
	TWO_MASKS(IS_WIDE, IS_UNSELECTED)
	MVN    R9, R9
	MOVD   R8, Classes_Wide(R3)
	MOVD   R9, Classes_Selected(R3)
	ADD    $8, R3
	SUBS   $64, R2
	BGT    stride
	RET
