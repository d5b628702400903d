//go:build !purego

#include "textflag.h"

// A byte is part of a name if the entries for its two nibbles share a bit:
//   1: - .   2: digits   4: _   8: a-o   16: p-z
DATA nameTables<>+0(SB)/8, $0x1A1A1A1A1A1A1A12 // by low nibble
DATA nameTables<>+8(SB)/8, $0x0C09090808181A1A
DATA nameTables<>+16(SB)/8, $0x1008040002010000 // by high nibble
DATA nameTables<>+24(SB)/8, $0
DATA nameTables<>+32(SB)/8, $0x0F0F0F0F0F0F0F0F
DATA nameTables<>+40(SB)/8, $0x0F0F0F0F0F0F0F0F
DATA nameTables<>+48(SB)/8, $0x2E2E2E2E2E2E2E2E // dots
DATA nameTables<>+56(SB)/8, $0x2E2E2E2E2E2E2E2E
GLOBL nameTables<>(SB), RODATA|NOPTR, $64

// HALF works on 16 bytes: narrow registers need no VZEROUPPER, which counts in so short a call.
#define HALF(off, name, dots) \
	VMOVDQU   off(SI), X0                 \
	VPSRLW    $4, X0, X1                  \
	VPAND     nameTables<>+32(SB), X1, X1 \
	VPSHUFB   X0, X4, X2                  \
	VPSHUFB   X1, X5, X1                  \
	VPAND     X1, X2, X1                  \
	VPCMPGTB  X6, X1, X1                  \
	VPCMPEQB  nameTables<>+48(SB), X0, X0 \
	VPMOVMSKB X1, name                    \
	VPMOVMSKB X0, dots

// The choice of path is made here, because a wrapper in Go would cost as much as the kernel.
//
// func Names(window *[32]byte, vector bool) (name, dots uint32)
TEXT ·Names(SB), NOSPLIT, $0-24
	CMPB vector+8(FP), $0
	JNE  vector
	JMP  ·namePortable(SB)

vector:
	MOVQ    window+0(FP), SI
	VMOVDQU nameTables<>+0(SB), X4
	VMOVDQU nameTables<>+16(SB), X5
	VPXOR   X6, X6, X6
	HALF(0, AX, BX)
	HALF(16, CX, DX)
	SHLL    $16, CX
	SHLL    $16, DX
	ORL     CX, AX
	ORL     DX, BX
	MOVL    AX, name+16(FP)
	MOVL    BX, dots+20(FP)
	RET
