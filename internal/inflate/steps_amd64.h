// The body of a fastLoop, for cells of CELL bytes. With RECORD it also writes tokens.

// REFILL makes all 64 of BITS valid, and moves IN past the whole bytes among them.
#define REFILL \
	SHLXQ COUNT, (IN), REST; \
	ORQ   REST, BITS; \
	RORXL $3, COUNT, REST; \
	NOTL  REST; \
	ANDL  $7, REST; \
	ADDQ  REST, IN; \
	ORL   $56, COUNT

// LOAD_STEP needs no REFILL before it, since a step with its distance takes at most 34 bits.
#define LOAD_STEP \
	MOVL BITS, STEP; \
	ANDL $((1<<const_stepBits)-1), STEP; \
	MOVL tables_steps(TABLES)(STEP*4), STEP

// ACCEPT moves past a step and its distance. Until then, the loop can stop and leave them unread.
#define ACCEPT \
	SHRXQ ENTRY, REST, BITS; \
	SUBL  STEP, COUNT; \
	SUBL  ENTRY, COUNT; \
	LOAD_STEP; \
	REFILL; \
	LEAQ  (TO)(LENGTH*CELL), OUT

// PUT_LITERALS writes both of a step's, and points TO past those that it has.
#ifdef RECORD
#define PUT_LITERALS \
	RORXL   $const_firstShift, STEP, AX; \
	MOVW    AX, token_literals(TOKEN); \
	MOVBLZX AX, TO; \
	MOVW    TO, (OUT); \
	MOVBLZX AH, TO; \
	MOVW    TO, 2(OUT); \
	RORXL   $const_literalsShift, STEP, TO; \
	ANDL    $const_literalCountMask, TO; \
	MOVB    TO, token_literalCount(TOKEN); \
	LEAQ    (OUT)(TO*2), TO
#else
#define PUT_LITERALS \
	RORXL $const_firstShift, STEP, AX; \
	MOVW  AX, (OUT); \
	RORXL $const_literalsShift, STEP, TO; \
	ANDL  $const_literalCountMask, TO; \
	ADDQ  OUT, TO
#endif

	MOVQ t+0(FP), TABLES
	MOVL $(const_idleDistance<<const_leastShift), idleEntry-4(SP)

	MOVQ out+16(FP), DX
	MOVQ output_cells(DX), START
	MOVQ output_filled(DX), AX
	LEAQ (START)(AX*CELL), OUT
	MOVQ (output_cells+LEN)(DX), AX
	LEAQ (-const_outputMargin*CELL)(START)(AX*CELL), AX
	MOVQ AX, lastOut-16(SP)

#ifdef RECORD
	MOVQ output_tokens(DX), BX
	MOVQ (output_tokens+LEN)(DX), AX
	LEAQ (BX)(AX*token__size), TOKEN
	MOVQ (output_tokens+CAP)(DX), AX
	LEAQ (-const_tokenMargin*token__size)(BX)(AX*token__size), AX
	MOVQ AX, lastToken-24(SP)
#endif

	MOVQ  in+8(FP), DX
	MOVQ  bitReader_data(DX), IN
	MOVQ  (bitReader_data+LEN)(DX), AX
	LEAQ  -8(IN)(AX*1), AX
	MOVQ  AX, lastIn-32(SP)
	MOVQ  bitReader_pos(DX), AX
	MOVQ  AX, BX
	SHRQ  $3, BX
	ADDQ  BX, IN
	ANDL  $7, AX
	SHRXQ AX, (IN), BITS
	ADDQ  $7, IN
	MOVL  $56, COUNT
	SUBL  AX, COUNT
	REFILL
	LOAD_STEP

	PCALIGN $64

next:
	TESTL STEP, tables_branchOn(TABLES)
	JNZ   branch

	// The two lookups of each step, one after the other, set the loop's pace.
	SHRXQ   STEP, BITS, REST
	MOVL    REST, ENTRY
	ANDL    $((1<<const_distanceBits)-1), ENTRY
	MOVL    tables_distances(TABLES)(ENTRY*4), ENTRY
	RORXL   $const_secondShift, STEP, LENGTH
	ANDL    $const_stepLengthMask, LENGTH
	XORL    AX, AX
	TESTL   STEP, STEP // noMatch is the sign
	CMOVLMI idleEntry-4(SP), ENTRY
	CMOVLMI AX, LENGTH

	PUT_LITERALS

	BZHIQ ENTRY, REST, DISTANCE
	RORXL $const_codewordShift, ENTRY, FROM
	SHRXL FROM, DISTANCE, DISTANCE
	MOVL  ENTRY, FROM
	SHRL  $const_leastShift, FROM
	ADDL  FROM, DISTANCE

#ifdef RECORD
	MOVW DISTANCE, token_distance(TOKEN)
	MOVW LENGTH, token_length(TOKEN)
	MOVQ TO, FROM
	SUBQ DISTANCE, FROM
#else
	MOVQ TO, FROM
#endif
	SUBQ DISTANCE, FROM
	CMPQ FROM, START
	JLT  stop
	CMPL DISTANCE, LENGTH
	JB   overlap

	ACCEPT

copy:
	COPY_64_BYTES(0)
#ifdef RECORD
	COPY_64_BYTES(64)
#endif
	CMPL LENGTH, $const_copyStride
	JA   longMatch

check:
#ifdef RECORD
	ADDQ $token__size, TOKEN
	CMPQ TOKEN, lastToken-24(SP)
	JA   stop
#endif
	CMPQ IN, lastIn-32(SP)
	JA   stop
	CMPQ OUT, lastOut-16(SP)
	JBE  next

stop:
	VZEROUPPER
	MOVQ in+8(FP), DX
	SUBQ bitReader_data(DX), IN
	SHLQ $3, IN
	ANDL $63, COUNT
	SUBQ COUNT, IN
	MOVQ IN, bitReader_pos(DX)
	MOVQ out+16(FP), DX
	SUBQ START, OUT
#ifdef RECORD
	SHRQ $1, OUT
	SUBQ output_tokens(DX), TOKEN
	SHRQ $3, TOKEN
	MOVQ TOKEN, (output_tokens+LEN)(DX)
#endif
	MOVQ OUT, output_filled(DX)
	RET

longMatch:
	ADDQ $(const_copyStride*CELL), FROM
	ADDQ $(const_copyStride*CELL), TO
	SUBL $const_copyStride, LENGTH
#ifdef RECORD
	// The rest is a token of its own, so that the replay need not guess at lengths again.
	MOVW $const_copyStride, token_length(TOKEN)
	ADDQ $token__size, TOKEN
	MOVB $0, token_literalCount(TOKEN)
	MOVW DISTANCE, token_distance(TOKEN)
	MOVW LENGTH, token_length(TOKEN)
#endif
	JMP copy

overlap:
	TESTL DISTANCE, DISTANCE // 0 is from an entry that is left to the decoder
	JZ    stop
	ACCEPT
#ifdef RECORD
	ADDL DISTANCE, DISTANCE
#endif
	COPY_OVERLAP(overlapShort, overlapLong)
	JMP check

branch:
	TESTL $const_rareStep, STEP
	JNZ   stop
	PUT_LITERALS
#ifdef RECORD
	MOVL $const_idleDistance, token_distance(TOKEN) // and a length of 0
#endif
	MOVQ  TO, OUT
	SHRXQ STEP, BITS, BITS
	SUBL  STEP, COUNT
	LOAD_STEP
	REFILL
	JMP   check

#undef REFILL
#undef LOAD_STEP
#undef ACCEPT
#undef PUT_LITERALS
