//go:build !purego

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

// func markWide(tables *wideTables, text *byte, n int, marks *Mark) (used, lines int)
TEXT ·markWide(SB), NOSPLIT, $0-48
	MOVQ         tables+0(FP), AX
	MOVQ         text+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         marks+24(FP), DI
	TABLE(0, Z14, Z15, Z16)
	TABLE(1, Z17, Z18, Z19)
	TABLE(2, Z20, Z21, Z22)
	TABLE(3, Z23, Z24, Z25)
	TABLE(4, Z26, Z27, Z28)
	TABLE(5, Z29, Z30, Z31)
	START
	VPBROADCASTB X13, Z13
	PCALIGN      $32

stride:
	VMOVDQU64  (SI)(AX*1), Z0
	VMOVDQU64  1(SI)(AX*1), Z1
	VMOVDQU64  2(SI)(AX*1), Z2
	VPMOVB2M   Z0, K1
	VPMOVB2M   Z1, K2
	VPMOVB2M   Z2, K3
	LOOK_UP(Z0, K1, Z14, Z15, Z16, Z3)
	LOOK_UP(Z1, K2, Z17, Z18, Z19, Z4)
	LOOK_UP(Z2, K3, Z20, Z21, Z22, Z5)
	LOOK_UP(Z0, K1, Z23, Z24, Z25, Z6)
	LOOK_UP(Z1, K2, Z26, Z27, Z28, Z7)
	LOOK_UP(Z2, K3, Z29, Z30, Z31, Z8)
	VPTERNLOGQ AND_OF_THREE, Z4, Z5, Z3
	VPTERNLOGQ AND_OF_THREE, Z7, Z8, Z6
	VPORQ      Z3, Z6, Z3
	VPTESTMB   Z3, Z3, K1
	VPCMPEQB   Z13, Z0, K2
	KMOVQ      K1, R8
	KMOVQ      K2, R9
	STORE_MARK($0)
	CMPQ       AX, CX
	JB         stride
	FINISH
	MOVQ       AX, used+32(FP)
	MOVQ       BX, lines+40(FP)
	RET
