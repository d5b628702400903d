//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A bit for each high nibble of ASCII. Any other byte looks up no column, and so never has its row.
DATA rows<>+0(SB)/8, $0x8040201008040201
DATA rows<>+8(SB)/8, $-1
GLOBL rows<>(SB), RODATA|NOPTR, $16

// BITS is where the members of a set are, given those of the first set at DI.
#define BITS(set, offset) (set*const_membersSize+offset)(DI)

// MEMBERS stores a set's bits for the 32 bytes in Y0, whose rows are in Y2.
#define MEMBERS(columns, set) \
	VPSHUFB   Y0, columns, Y1  \
	VPAND     Y2, Y1, Y1       \
	VPCMPEQB  Y2, Y1, Y1       \
	VPMOVMSKB Y1, AX           \
	MOVL      AX, BITS(set, 0)

// func matchSets(columns *[DigitSets][16]uint8, text *byte, n int, bits *byte)
TEXT ·matchSets(SB), NOSPLIT, $0-32
	MOVQ           columns+0(FP), AX
	MOVQ           text+8(FP), SI
	MOVQ           n+16(FP), CX
	MOVQ           bits+24(FP), DI
	ADDQ           SI, CX
	VBROADCASTI128 0(AX), Y8
	VBROADCASTI128 16(AX), Y9
	VBROADCASTI128 32(AX), Y10
	VBROADCASTI128 48(AX), Y11
	VBROADCASTI128 64(AX), Y12
	VBROADCASTI128 rows<>(SB), Y5
	MOVL           $0x0F, AX
	VMOVD          AX, X6
	VPBROADCASTB   X6, Y6
	PCALIGN        $32

half:
	VMOVDQU (SI), Y0
	VPSRLW  $4, Y0, Y2
	VPAND   Y6, Y2, Y2
	VPSHUFB Y2, Y5, Y2
	MEMBERS(Y8, 0)
	MEMBERS(Y9, 1)
	MEMBERS(Y10, 2)
	MEMBERS(Y11, 3)
	MEMBERS(Y12, 4)
	ADDQ    $32, SI
	ADDQ    $4, DI
	CMPQ    SI, CX
	JB      half

	VZEROUPPER
	RET

#define SET_BIT(set, z) \
	MOVL         $(1<<set), AX \
	VPBROADCASTB AX, z

// WIDE_MEMBERS stores a set's bits for the 64 bytes whose entries are in Z0. K1 marks those of ASCII.
#define WIDE_MEMBERS(bit, set) \
	VPTESTMB bit, Z0, K1, K2  \
	KMOVQ    K2, BITS(set, 0)

// func matchSetsWide(entries *[128]uint8, text *byte, n int, bits *byte)
TEXT ·matchSetsWide(SB), NOSPLIT, $0-32
	MOVQ      entries+0(FP), AX
	MOVQ      text+8(FP), SI
	MOVQ      n+16(FP), CX
	MOVQ      bits+24(FP), DI
	ADDQ      SI, CX
	VMOVDQU64 (AX), Z1
	VMOVDQU64 64(AX), Z2
	SET_BIT(0, Z3)
	SET_BIT(1, Z4)
	SET_BIT(2, Z5)
	SET_BIT(3, Z6)
	SET_BIT(4, Z7)
	SET_BIT(7, Z8)
	PCALIGN   $32

stride:
	VMOVDQU64 (SI), Z0
	VPTESTNMB Z8, Z0, K1
	VPERMI2B  Z2, Z1, Z0
	WIDE_MEMBERS(Z3, 0)
	WIDE_MEMBERS(Z4, 1)
	WIDE_MEMBERS(Z5, 2)
	WIDE_MEMBERS(Z6, 3)
	WIDE_MEMBERS(Z7, 4)
	ADDQ      $64, SI
	ADDQ      $8, DI
	CMPQ      SI, CX
	JB        stride

	VZEROUPPER
	RET

// REPEAT keeps the bits of x that have another n places before them.
#define REPEAT(n, x) \
	VPSLLQ $n, x, Y0 \
	VPAND  Y0, x, x

// SHAPES is shapesIn for four words, which start at an offset in bytes.
#define SHAPES(offset, base64, hex) \
	VMOVDQU BITS(const_FirstDigit, offset), base64         \
	VPSLLQ  $1, base64, base64                             \
	VPAND   BITS(const_SecondDigit, offset), base64, base64 \
	VPSLLQ  $1, base64, base64                             \
	VPAND   BITS(const_ThirdDigit, offset), base64, base64 \
	REPEAT(4, base64)                                      \
	VMOVDQU BITS(const_HighNibble, offset), hex            \
	VPSLLQ  $1, hex, hex                                   \
	VPAND   BITS(const_LowNibble, offset), hex, hex        \
	REPEAT(2, hex)                                         \
	REPEAT(4, hex)                                         \
	REPEAT(8, hex)

// func joinDigits(bits *byte, steps int, shapes *shapeStep) (found uint64)
TEXT ·joinDigits(SB), NOSPLIT, $0-32
	MOVQ    bits+0(FP), DI
	MOVQ    steps+8(FP), CX
	MOVQ    shapes+16(FP), SI
	XORL    AX, AX
	MOVL    $1, BX
	PCALIGN $32

step:
	SHAPES(0, Y1, Y2)
	SHAPES(-2, Y3, Y4)
	VPSRLQ  $16, Y3, Y3
	VPSRLQ  $16, Y4, Y4
	VPOR    Y3, Y1, Y1
	VPOR    Y4, Y2, Y2
	VMOVDQU Y1, shapeStep_base64(SI)
	VMOVDQU Y2, shapeStep_hex(SI)
	VPOR    Y1, Y2, Y1
	LEAQ    (AX)(BX*1), DX
	VPTEST  Y1, Y1
	CMOVQNE DX, AX
	ADDQ    BX, BX
	ADDQ    $32, DI
	ADDQ    $shapeStep__size, SI
	DECQ    CX
	JNZ     step

	VZEROUPPER
	MOVQ AX, found+24(FP)
	RET
