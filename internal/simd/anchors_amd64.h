// TRIPLES_AT leaves in patterns what Triples.At gives for the byte AX of text, and overwrites BX. The Triples is at offset(base).
#define TRIPLES_AT(offset, base, text, patterns) \
	MOVBLZX (text)(AX*1), BX                            \
	MOVQ    offset+Triples_first(base)(BX*8), patterns  \
	MOVBLZX 1(text)(AX*1), BX                           \
	ANDQ    offset+Triples_second(base)(BX*8), patterns \
	MOVBLZX 2(text)(AX*1), BX                           \
	ANDQ    offset+Triples_third(base)(BX*8), patterns

// COUNT_ANCHORS leaves in AX the number of anchors from the first up to DI, and overwrites CX and DX.
#define COUNT_ANCHORS(first) \
	MOVQ DI, AX            \
	SUBQ first, AX         \
	XORL DX, DX            \
	MOVL $Anchor__size, CX \
	DIVL CX
