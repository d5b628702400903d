//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "gather_arm64.h"

// QUARTER turns the 16 bytes in a into weighted bits: of the members in a, and of the dots in dots.
// A byte is in a set if its low nibble's column has the bit of its high nibble.
#define QUARTER(a, dots) \
	VCMEQ  V19.B16, a.B16, dots.B16  \
	VAND   V18.B16, a.B16, V8.B16    \
	VUSHR  $4, a.B16, V9.B16         \
	VTBL   V8.B16, [V16.B16], V8.B16 \
	VTBL   V9.B16, [V17.B16], V9.B16 \
	VCMTST V8.B16, V9.B16, a.B16     \
	VAND   V20.B16, a.B16, a.B16     \
	VAND   V20.B16, dots.B16, dots.B16

// func match(s *Set, window *[64]byte) (members, dots uint64)
TEXT ·match(SB), NOSPLIT, $0-32
	MOVD  s+0(FP), R0
	MOVBU Set_vector(R0), R1
	CBNZ  R1, vector
	JMP   ·matchPortable(SB)

vector:
	VLD1  (R0), [V16.B16]
	MOVD  window+8(FP), R0
	VLD1  (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VMOVQ $0x8040201008040201, $0, V17
	VMOVI $0x0F, V18.B16
	VMOVI $0x2E, V19.B16
	VDUP  V17.D[0], V20.D2
	QUARTER(V0, V4)
	QUARTER(V1, V5)
	QUARTER(V2, V6)
	QUARTER(V3, V7)
	GATHER
	VMOV  V0.D[0], R0
	VMOV  V0.D[1], R1
	MOVD  R0, members+16(FP)
	MOVD  R1, dots+24(FP)
	RET
