//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "anchors_amd64.h"

// A byte is in a set if its low nibble's column has the bit of its high nibble.
DATA rowBits<>+0(SB)/8, $0x8040201008040201
DATA rowBits<>+8(SB)/8, $0
GLOBL rowBits<>(SB), RODATA|NOPTR, $16
DATA lowNibbles<>+0(SB)/4, $0x0F0F0F0F
GLOBL lowNibbles<>(SB), RODATA|NOPTR, $4
DATA dots<>+0(SB)/4, $0x2E2E2E2E
GLOBL dots<>(SB), RODATA|NOPTR, $4

#define LOAD_SET(set) \
	VBROADCASTI128 Set_columns(set), Y4 \
	VBROADCASTI128 rowBits<>(SB), Y5    \
	VPBROADCASTD   lowNibbles<>(SB), Y6 \
	VPXOR          X7, X7, X7

// OUTSIDERS leaves in bits the bytes of text that are not in the set.
#define OUTSIDERS(text, bits) \
	VPSRLW    $4, text, Y2 \
	VPAND     Y6, Y2, Y2   \
	VPSHUFB   text, Y4, Y3 \
	VPSHUFB   Y2, Y5, Y2   \
	VPAND     Y2, Y3, Y2   \
	VPCMPEQB  Y7, Y2, Y2   \
	VPMOVMSKB Y2, bits

#define JOIN(high, low) \
	SHLQ $32, high \
	ORQ  high, low

// The choice of path is made here, because a wrapper in Go would cost as much as the kernel.
//
// func match(s *Set, window *[64]byte) (members, dots uint64)
TEXT ·match(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), AX
	CMPB Set_vector(AX), $0
	JNE  vector
	JMP  ·matchPortable(SB)

vector:
	MOVQ         window+8(FP), SI
	VMOVDQU      (SI), Y0
	VMOVDQU      32(SI), Y1
	LOAD_SET(AX)
	OUTSIDERS(Y0, AX)
	OUTSIDERS(Y1, BX)
	JOIN(BX, AX)
	NOTQ         AX
	MOVQ         AX, members+16(FP)
	VPBROADCASTD dots<>(SB), Y2
	VPCMPEQB     Y2, Y0, Y0
	VPCMPEQB     Y2, Y1, Y1
	VPMOVMSKB    Y0, AX
	VPMOVMSKB    Y1, BX
	JOIN(BX, AX)
	MOVQ         AX, dots+24(FP)
	VZEROUPPER
	RET

// START_LIST sets CX to the end of the count marks at DX. R8 holds the anchors of a mark that are not listed yet.
#define START_LIST \
	IMULQ $Mark__size, CX \
	ADDQ  DX, CX          \
	MOVQ  Mark_Selected(DX), R8

// NEXT_ANCHOR writes the place of one anchor, from the start in R12 and R13, and leaves it in AX. It
// moves to the next mark without a branch, because how many anchors a mark has cannot be predicted.
#define NEXT_ANCHOR \
	TZCNTQ  R8, AX                           \
	ADDL    Mark_Offset(DX), AX              \
	ADDL    R12, AX                          \
	MOVL    AX, Anchor_At(DI)                \
	BLSMSKQ R8, BX                           \
	SHRQ    $1, BX                           \
	ANDQ    Mark_Newlines(DX), BX            \
	POPCNTQ BX, BX                           \
	ADDL    Mark_Lines(DX), BX               \
	ADDL    R13, BX                          \
	MOVL    BX, Anchor_Line(DI)              \
	LEAQ    Mark__size(DX), R9               \
	BLSRQ   R8, R8                           \
	CMOVQEQ Mark__size+Mark_Selected(DX), R8 \
	CMOVQEQ R9, DX

// func listAnchors(marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)
TEXT ·listAnchors(SB), NOSPLIT, $0-48
	MOVQ marks+0(FP), DX
	MOVQ count+8(FP), CX
	MOVL start_At+16(FP), R12
	MOVL start_Line+20(FP), R13
	MOVQ anchors+32(FP), DI
	START_LIST
	PCALIGN $32

anchor:
	NEXT_ANCHOR
	MOVL $0, Anchor_Run(DI)
	ADDQ $Anchor__size, DI
	CMPQ DX, CX
	JB   anchor
	COUNT_ANCHORS(anchors+32(FP))
	MOVQ AX, listed+40(FP)
	RET

// func shortlistAnchors(s *Shortlist, text *byte, marks *Mark, count int, start Anchor, anchors *Anchor) (listed int)
TEXT ·shortlistAnchors(SB), NOSPLIT, $0-64
	MOVQ    s+0(FP), R10
	LEAQ    Shortlist_Runs(R10), AX
	LOAD_SET(AX)
	MOVQ    text+8(FP), SI
	MOVQ    marks+16(FP), DX
	MOVQ    count+24(FP), CX
	MOVL    start_At+32(FP), R12
	MOVL    start_Line+36(FP), R13
	MOVQ    anchors+48(FP), DI
	START_LIST
	PCALIGN $32

anchor:
	NEXT_ANCHOR
	VMOVDQU const_RunStart(SI)(AX*1), Y0
	VMOVDQU const_RunStart+32(SI)(AX*1), Y1
	OUTSIDERS(Y0, R9)
	OUTSIDERS(Y1, BX)
	JOIN(BX, R9)
	TZCNTQ  R9, R9
	MOVL    R9, Anchor_Run(DI)

	// It always stores an anchor, and advances only past one that is wanted: no branch to mispredict.
	TRIPLES_AT(Shortlist_starts, R10, SI, R9)
	MOVBLZX -1(SI)(AX*1), BX
	ANDQ    Shortlist_before(R10)(BX*8), R9
	LEAQ    Anchor__size(DI), BX
	CMOVQNE BX, DI
	CMPQ    DX, CX
	JB      anchor
	VZEROUPPER
	COUNT_ANCHORS(anchors+48(FP))
	MOVQ    AX, listed+56(FP)
	RET
