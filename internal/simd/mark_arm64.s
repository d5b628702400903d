//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "gather_arm64.h"
#include "pairs_arm64.h"

// QUARTER turns 16 bytes in a, and the 16 that follow each in b, into weighted
// bits: of the unselected bytes in b, and of the LFs in a.
#define QUARTER(a, b) \
	IS_UNSELECTED(a, b)               \
	VCMEQ V21.B16, a.B16, a.B16       \
	VAND  V23.B16, b.B16, b.B16       \
	VAND  V23.B16, a.B16, a.B16

// func markVector(tables *nibbleTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markVector(SB), NOSPLIT, $0-48
	MOVD tables+0(FP), R11
	MOVD text+8(FP), R1
	MOVD n+16(FP), R2
	MOVD marks+24(FP), R3

	MOVBU nibbleTables_usesSecondBank(R11), R12
	VLD1  (R11), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI $0x8F, V20.B16
	VMOVI $0x0A, V21.B16
	VMOVI $0xFF, V22.B16
	MOVD  $0x8040201008040201, R0
	VDUP  R0, V23.D2              // each byte's bit in a mask

	ADD  $1, R1, R4
	MOVD ZR, R5     // offset
	MOVD ZR, R6     // lines
	MOVD ZR, R7     // marks kept

stride:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(R4), [V4.B16, V5.B16, V6.B16, V7.B16]
	QUARTER(V0, V4)
	QUARTER(V1, V5)
	QUARTER(V2, V6)
	QUARTER(V3, V7)

	// The LFs go to the low word, and the unselected bytes to the high one.
	GATHER
	VMOV  V0.D[0], R9
	VMOV  V0.D[1], R8
	MVN   R8, R8

	// Always store, and advance only past a mark that selects.
	STP     (R8, R9), (R3)
	MOVW    R5, 16(R3)
	MOVW    R6, 20(R3)
	ADD     $24, R3, R10
	CMP     $0, R8
	CSEL    NE, R10, R3, R3
	CINC    NE, R7, R7
	VCNT    V0.B8, V1.B8
	VUADDLV V1.B8, V1
	VMOV    V1.H[0], R9
	ADD     R9, R6
	ADD     $64, R5
	CMP     R2, R5
	BLO     stride

	MOVD R7, used+32(FP)
	MOVD R6, lines+40(FP)
	RET
