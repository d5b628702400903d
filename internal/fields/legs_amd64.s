//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LEG DI
#define LEFT R8 // legs
#define TEXT_ R9
#define SIZE R10
#define RUN R11
#define AT SI
#define START BX // of the run

#define LOW_HALF Y8
#define BITS Y9 // for each high half of a byte; none beyond ASCII
#define MEMBERS Y10
#define ZERO Y11
#define LINE_FEEDS Y12

// func walkAVX2(legs []leg, text []byte, size int, runs *[mostLegs]run) (end int)
TEXT ·walkAVX2(SB), NOSPLIT, $0-72
	MOVQ         legs_base+0(FP), LEG
	MOVQ         legs_len+8(FP), LEFT
	MOVQ         text_base+24(FP), TEXT_
	MOVQ         size+48(FP), SIZE
	MOVQ         runs+56(FP), RUN
	MOVL         $0x0f, AX
	VMOVD        AX, X8
	VPBROADCASTB X8, LOW_HALF
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X9
	VINSERTI128  $1, X9, BITS, BITS
	VPXOR        ZERO, ZERO, ZERO
	MOVL         $0x0a, AX
	VMOVD        AX, X12
	VPBROADCASTB X12, LINE_FEEDS
	XORL         AT, AT

text:
	PREFETCHT0 2048(TEXT_)(AT*1) // the processor's own prefetching stops at each page
	VMOVDQU   (TEXT_)(AT*1), Y0
	MOVL      leg_size(LEG), CX
	VPCMPEQB  LINE_FEEDS, Y0, Y1
	VPCMPEQB  leg_text(LEG), Y0, Y0
	VPMOVMSKB Y0, AX
	VPMOVMSKB Y1, DX
	ANDNL     leg_counts(LEG), AX, AX
	BZHIL     CX, DX, DX
	ORL       DX, AX
	JNZ       misfit
	ADDQ      CX, AT
	CMPQ      AT, SIZE
	JA        misfit

padding:
	MOVBLZX (TEXT_)(AT*1), AX
	CMPL    AX, leg_padding(LEG)
	JNE     startRun
	CMPQ    AT, SIZE
	JAE     startRun
	INCQ    AT
	JMP     padding

startRun:
	MOVQ           AT, START
	VBROADCASTI128 leg_members(LEG), MEMBERS

run:
	VMOVDQU   (TEXT_)(AT*1), Y0
	VPSRLW    $4, Y0, Y1
	VPAND     LOW_HALF, Y1, Y1
	VPSHUFB   Y0, MEMBERS, Y0
	VPSHUFB   Y1, BITS, Y1
	VPAND     Y0, Y1, Y0
	VPCMPEQB  ZERO, Y0, Y0
	VPMOVMSKB Y0, AX
	TZCNTL    AX, AX // 32 if all are members
	ADDQ      AX, AT
	CMPQ      AT, SIZE
	JA        atEnd
	CMPL      AX, $32
	JEQ       run

endRun:
	MOVL leg_leastRun(LEG), AX
	ADDQ START, AX
	CMPQ AT, AX
	JB   misfit
	MOVL START, run_start(RUN)
	MOVL AT, run_end(RUN)
	ADDQ $run__size, RUN
	ADDQ $leg__size, LEG
	DECQ LEFT
	JNZ  text
	MOVQ AT, end+64(FP)
	VZEROUPPER
	RET

atEnd:
	MOVQ SIZE, AT
	JMP  endRun

misfit:
	MOVQ $const_misfit, end+64(FP)
	VZEROUPPER
	RET
