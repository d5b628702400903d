//go:build !purego

#include "textflag.h"

// HALF turns the 16 bytes in a into weighted bits: of the name's bytes in a, and of the dots in dots.
#define HALF(a, dots) \
	VCMEQ  V19.B16, a.B16, dots.B16  \
	VAND   V18.B16, a.B16, V4.B16    \
	VUSHR  $4, a.B16, V5.B16         \
	VTBL   V4.B16, [V16.B16], V4.B16 \
	VTBL   V5.B16, [V17.B16], V5.B16 \
	VCMTST V4.B16, V5.B16, a.B16     \
	VAND   V20.B16, a.B16, a.B16     \
	VAND   V20.B16, dots.B16, dots.B16

// The tables are those of name_amd64.s.
//
// func Names(window *[32]byte, vector bool) (name, dots uint32)
TEXT ·Names(SB), NOSPLIT, $0-24
	MOVBU vector+8(FP), R0
	CBNZ  R0, vector
	JMP   ·namePortable(SB)

vector:
	MOVD  window+0(FP), R0
	VLD1  (R0), [V0.B16, V1.B16]
	VMOVQ $0x1A1A1A1A1A1A1A12, $0x0C09090808181A1A, V16
	VMOVQ $0x1008040002010000, $0, V17
	VMOVI $0x0F, V18.B16
	VMOVI $0x2E, V19.B16
	MOVD  $0x8040201008040201, R0
	VDUP  R0, V20.D2
	HALF(V0, V2)
	HALF(V1, V3)
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV  V0.S[0], R0
	VMOV  V0.S[1], R1
	MOVW  R0, name+16(FP)
	MOVW  R1, dots+20(FP)
	RET
