//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The comments name the variables of markStep in tokens.go. Each 64-bit lane is one step.

// Two steps' masks start six bytes apart.
DATA spread<>+0(SB)/8, $0x0706050403020100
DATA spread<>+8(SB)/8, $0x0D0C0B0A09080706
GLOBL spread<>(SB), RODATA|NOPTR, $16

// LOAD takes the masks of four steps from the bytes at off.
#define LOAD(off, x, y) \
	VMOVDQU     (off)(SI), x            \
	VINSERTI128 $1, (off+12)(SI), y, y \
	VPSHUFB     Y14, y, y

#define AFTER_RUNS(starts, runs, out) \
	VPOR   starts, runs, Y10 \
	VPADDQ starts, Y10, out

// What the lanes leave on the stack for the part that needs the carry.
#define SUM 0
#define LAST 32
#define SURE 64
#define NEWLINES 96

// MARK finishes the step in one lane. It always stores a mark, and advances only past one that selects.
#define MARK(lane) \
	ADDQ    (SUM+lane)(SP), R8      \
	MOVQ    R8, R9                  \
	SHRQ    $const_Step, R8         \
	MOVQ    (NEWLINES+lane)(SP), R10 \
	MOVQ    R10, Mark_Newlines(DX)  \
	MOVL    AX, Mark_Offset(DX)     \
	MOVL    BX, Mark_Lines(DX)      \
	POPCNTQ R10, R10                \
	ADDQ    R10, BX                 \
	ADDL    $const_Step, AX         \
	LEAQ    Mark__size(DX), R10     \
	ANDQ    (LAST+lane)(SP), R9     \
	ORQ     (SURE+lane)(SP), R9     \
	MOVQ    R9, Mark_Selected(DX)   \
	CMOVQNE R10, DX

// func markTokenSteps(c *Classes, groups int, shapes *Shapes, marks *Mark, progress *tokenProgress)
TEXT ·markTokenSteps(SB), NOSPLIT, $128-40
	MOVQ           c+0(FP), SI
	ADDQ           $((const_BitmapLead-const_lookBack)/8), SI
	MOVQ           groups+8(FP), CX
	MOVQ           shapes+16(FP), AX
	MOVQ           marks+24(FP), DX
	VPBROADCASTQ   Shapes_names(AX), Y11
	VPBROADCASTQ   Shapes_addresses(AX), Y12
	VPCMPEQB       Y13, Y13, Y13
	VPSRLQ         $const_lookBack, Y13, Y13 // stepMask
	VBROADCASTI128 spread<>(SB), Y14
	XORL           AX, AX                    // offset
	XORL           BX, BX                    // lines
	XORL           R8, R8                    // carry
	PCALIGN        $32

group:
	LOAD(Classes_Name, X0, Y0)
	LOAD(Classes_Dot, X1, Y1)
	LOAD(Classes_Digit, X2, Y2)
	LOAD(Classes_Colon, X3, Y3)

	VPADDQ Y1, Y1, Y4
	VPAND  Y0, Y4, Y4
	VPOR   Y1, Y2, Y5
	VPANDN Y4, Y5, Y4  // labelled
	VPAND  Y11, Y4, Y4

	VPADDQ Y2, Y2, Y5
	VPAND  Y2, Y5, Y5  // twoDigits
	VPSLLQ $2, Y5, Y6
	VPAND  Y5, Y6, Y5
	VPANDN Y2, Y5, Y2  // parts
	AFTER_RUNS(Y1, Y2, Y5)
	VPAND  Y1, Y5, Y5
	AFTER_RUNS(Y5, Y2, Y5)
	VPAND  Y1, Y5, Y5  // thirdDots
	VPAND  Y12, Y5, Y5
	VPOR   Y5, Y4, Y4
	VPSRLQ $const_lookBack, Y4, Y4 // wanted

	VPANDN Y0, Y1, Y2  // groups
	VPOR   Y1, Y3, Y7
	VPSRLQ $const_lookBack, Y7, Y7 // dots and colons
	VPSRLQ $const_lookBack, Y2, Y8 // the rest of the names
	AFTER_RUNS(Y3, Y2, Y5)
	VPAND  Y3, Y5, Y5
	AFTER_RUNS(Y5, Y2, Y5)
	VPAND  Y3, Y5, Y5
	AFTER_RUNS(Y5, Y2, Y5)
	VPADDQ Y3, Y3, Y6
	VPOR   Y6, Y5, Y5
	VPAND  Y3, Y5, Y5  // ipv6Colons
	VPAND  Y12, Y5, Y5
	LOAD(Classes_Wide, X1, Y1)
	VPADDQ Y0, Y0, Y0
	VPAND  Y0, Y1, Y1  // wideAfterToken
	VPOR   Y1, Y5, Y5
	VPSRLQ $const_lookBack, Y5, Y5 // others

	LOAD(Classes_Name+const_lookBack/8, X0, Y0)
	VPSRLQ  $1, Y0, Y1
	VPAND   Y13, Y1, Y1 // beforeName
	VPAND   Y0, Y1, Y2  // inner
	VPAND   Y2, Y4, Y6
	VPADDQ  Y2, Y6, Y6
	VMOVDQU Y6, SUM(SP)
	VPANDN  Y0, Y2, Y2
	VPAND   Y13, Y2, Y2 // the last byte of each token
	VMOVDQU Y2, LAST(SP)

	VPAND   Y1, Y7, Y3
	VPOR    Y8, Y3, Y3 // falsePairs
	LOAD(Classes_Selected, X0, Y0)
	VPSRLQ  $const_lookBack, Y0, Y0
	VPANDN  Y0, Y3, Y0 // pairs
	VPAND   Y2, Y4, Y4
	VPOR    Y4, Y0, Y0
	VPOR    Y5, Y0, Y0
	VMOVDQU Y0, SURE(SP)
	LOAD(Classes_Newline, X0, Y0)
	VPSRLQ  $const_lookBack, Y0, Y0
	VMOVDQU Y0, NEWLINES(SP)

	MARK(0)
	MARK(8)
	MARK(16)
	MARK(24)
	ADDQ $(const_vectorSteps*const_Step/8), SI
	DECQ CX
	JNZ  group
	VZEROUPPER

	MOVQ progress+32(FP), DI
	MOVQ BX, tokenProgress_lines(DI)
	MOVQ R8, tokenProgress_carry(DI)
	MOVQ DX, AX
	SUBQ marks+24(FP), AX
	XORL DX, DX
	MOVL $Mark__size, CX
	DIVL CX
	MOVQ AX, tokenProgress_used(DI)
	RET
