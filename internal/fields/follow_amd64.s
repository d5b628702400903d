//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define STEPS R8
#define TEXT_ R9
#define SIZE R10
#define FILLED R11 // the next one to write
#define COUNT R12
#define INDEX R13
#define STEP DI
#define AT SI    // where the step's text should be
#define START BX // of its hole
#define END DX   // of its hole

#define QUOTES Y8
#define BACKSLASHES Y9
#define BELOW_NUMBER Y10 // '-', '.', '/' and the digits lie between these two
#define ABOVE_NUMBER Y11
#define SLASHES Y12
#define LINE_FEEDS Y13

#define BROADCAST(character, x, y) \
	MOVL         $character, AX; \
	VMOVD        AX, x; \
	VPBROADCASTB x, y

// func followAVX2(steps []step, text []byte, size int, filled *[mostHoles]filledHole) (last, count, end int)
TEXT ·followAVX2(SB), NOSPLIT, $0-88
	MOVQ steps_base+0(FP), STEPS
	MOVQ text_base+24(FP), TEXT_
	MOVQ size+48(FP), SIZE
	MOVQ filled+56(FP), FILLED
	BROADCAST(0x22, X8, QUOTES)
	BROADCAST(0x5c, X9, BACKSLASHES)
	BROADCAST(0x2c, X10, BELOW_NUMBER)
	BROADCAST(0x3a, X11, ABOVE_NUMBER)
	BROADCAST(0x2f, X12, SLASHES)
	BROADCAST(0x0a, X13, LINE_FEEDS)
	XORL COUNT, COUNT
	XORL AT, AT
	MOVL $const_firstStep, INDEX

tryStep:
	PREFETCHT0 2048(TEXT_)(AT*1) // the processor's own prefetching stops at each page
	IMUL3Q    $step__size, INDEX, STEP
	ADDQ      STEPS, STEP
	MOVL      step_size(STEP), CX
	LEAQ      (AT)(CX*1), START
	VMOVDQU   (TEXT_)(AT*1), Y0
	VPCMPEQB  step_text(STEP), Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	BZHIL     CX, AX, AX
	JNZ       tryOther
	MOVQ      START, END
	MOVL      step_kind(STEP), CX
	CMPL      CX, $const_literalHole
	JEQ       literal
	JA        withoutHole

string:
	VMOVDQU   (TEXT_)(END*1), Y0
	VPCMPEQB  QUOTES, Y0, Y1
	VPCMPEQB  BACKSLASHES, Y0, Y2
	VPCMPEQB  LINE_FEEDS, Y0, Y0
	VPOR      Y1, Y2, Y1
	VPOR      Y0, Y1, Y0
	VPMOVMSKB Y0, AX
	TZCNTL    AX, AX // 32 if there is none of them
	ADDQ      AX, END
	CMPQ      END, SIZE
	JAE       tryOther
	CMPB      (TEXT_)(END*1), $0x22
	JEQ       accept
	CMPL      AX, $32
	JEQ       string
	CMPB      (TEXT_)(END*1), $0x0a
	JEQ       tryOther
	CMPB      1(TEXT_)(END*1), $0x0a // after a backslash
	JEQ       tryOther
	ADDQ      $2, END
	JMP       string

literal:
	VMOVDQU   (TEXT_)(END*1), Y0
	VPCMPGTB  BELOW_NUMBER, Y0, Y1
	VPCMPGTB  Y0, ABOVE_NUMBER, Y2
	VPCMPEQB  SLASHES, Y0, Y0
	VPAND     Y1, Y2, Y1
	VPANDN    Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	TZCNTL    AX, AX
	ADDQ      AX, END
	CMPQ      END, SIZE
	JAE       tryOther
	CMPL      AX, $32
	JEQ       literal
	CMPB      (TEXT_)(START*1), $0x2e // '.'
	JEQ       tryOther
	CMPQ      END, START
	JNE       accept

	MOVL (TEXT_)(START*1), AX
	ADDQ $4, END
	CMPL AX, $0x65757274 // "true"
	JEQ  checkEnd
	CMPL AX, $0x6c6c756e // "null"
	JEQ  checkEnd
	CMPL AX, $0x736c6166 // "fals"
	JNE  tryOther
	CMPB (TEXT_)(END*1), $0x65 // 'e'
	JNE  tryOther
	INCQ END

checkEnd:
	CMPQ END, SIZE
	JAE  tryOther

accept:
	CMPQ step_slots(STEP), $0
	JEQ  nextStep
	MOVL START, filledHole_start(FILLED)
	MOVL END, filledHole_end(FILLED)
	MOVL INDEX, filledHole_step(FILLED)
	ADDQ $filledHole__size, FILLED
	INCQ COUNT

nextStep:
	MOVQ  END, AT
	MOVL  step_next(STEP), INDEX
	TESTL INDEX, INDEX
	JNZ   tryStep
	JMP   noFit

withoutHole:
	CMPL CX, $const_noHole
	JEQ  checkEnd
	CMPQ END, SIZE
	JBE  done

tryOther:
	MOVL  step_other(STEP), INDEX
	TESTL INDEX, INDEX
	JNZ   tryStep

noFit:
	XORL END, END
	XORL COUNT, COUNT

done:
	VZEROUPPER
	MOVQ INDEX, last+64(FP)
	MOVQ COUNT, count+72(FP)
	MOVQ END, end+80(FP)
	RET
