//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A processor cannot predict whether a literal or a match comes next in a log, and a wrong guess
// costs more than a step. So every step stores two literals and copies copyStride cells, and
// only then moves on by as many as it really has.

// The fields of an output, which go_asm.h lacks because the type is generic.
#define output_cells 0
#define output_filled 24
#define output_tokens 32

// The fields of a slice.
#define LEN 8
#define CAP 16

#define TABLES R8
#define IN SI      // the next byte to load
#define BITS R9    // the next bits of the input
#define COUNT R10  // how many of them come before IN; only its low 6 bits count
#define OUT DI
#define START R11  // the first cell
#define TOKEN R12  // the next token
#define STEP R13
#define ENTRY R14  // of the distance
#define REST R15   // BITS after the step's own
#define TO CX      // where the match goes
#define FROM DX    // where it comes from
#define LENGTH BX  // in cells
#define DISTANCE AX // in bytes

// COPY_OVERLAP copies a match that is longer than its distance, and ends at OUT. Each
// copy doubles the text that can be repeated, until a whole vector of it can.
#define COPY_OVERLAP(short, long) \
short: \
	CMPQ DISTANCE, $32; \
	JAE  long; \
	VMOVDQU (FROM), Y0; \
	VMOVDQU Y0, (TO); \
	ADDQ DISTANCE, TO; \
	ADDQ DISTANCE, DISTANCE; \
	JMP  short; \
long: \
	VMOVDQU (FROM), Y0; \
	VMOVDQU Y0, (TO); \
	ADDQ $32, FROM; \
	ADDQ $32, TO; \
	CMPQ TO, OUT; \
	JB   long

#define COPY_64_BYTES(at) \
	VMOVDQU at(FROM), Y0; \
	VMOVDQU (at+32)(FROM), Y1; \
	VMOVDQU Y0, at(TO); \
	VMOVDQU Y1, (at+32)(TO)

// func decodeAVX2(t *tables, in *bitReader, out *output[uint8])
TEXT ·decodeAVX2(SB), NOSPLIT, $32-24
#define CELL 1
#include "steps_amd64.h"
#undef CELL

// func recordAVX2(t *tables, in *bitReader, out *output[uint16])
TEXT ·recordAVX2(SB), NOSPLIT, $32-24
#define CELL 2
#define RECORD
#include "steps_amd64.h"

// func replayAVX2(tokens []token, text []byte, at int) int
//
// The loop above has split long matches, so only an overlap takes a branch here.
TEXT ·replayAVX2(SB), NOSPLIT, $0-64
	MOVQ tokens_base+0(FP), TOKEN
	MOVQ tokens_len+8(FP), AX
	LEAQ (TOKEN)(AX*token__size), R8
	MOVQ text_base+24(FP), START
	MOVQ at+48(FP), OUT
	ADDQ START, OUT
	JMP  check

next:
	MOVWLZX token_literals(TOKEN), AX
	MOVW    AX, (OUT)
	MOVBLZX token_literalCount(TOKEN), TO
	MOVWLZX token_distance(TOKEN), DISTANCE
	MOVWLZX token_length(TOKEN), LENGTH
	ADDQ    $token__size, TOKEN
	ADDQ    OUT, TO
	LEAQ    (TO)(LENGTH*1), OUT
	MOVQ    TO, FROM
	SUBQ    DISTANCE, FROM
	CMPL    DISTANCE, LENGTH
	JB      overlap
	CMPL    LENGTH, $const_copyStride
	JA      overlap
	COPY_64_BYTES(0)

check:
	CMPQ TOKEN, R8
	JB   next
	VZEROUPPER
	SUBQ START, OUT
	MOVQ OUT, ret+56(FP)
	RET

	COPY_OVERLAP(overlap, overlapLong)
	JMP check
