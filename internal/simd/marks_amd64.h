// START sets AX, the offset, and BX, the lines, to 0, and Y13 to LFs. DX will follow DI over the marks.
#define START \
	MOVL         $0x0A, AX \
	VMOVD        AX, X13   \
	VPBROADCASTB X13, Y13  \
	XORL         AX, AX    \
	XORL         BX, BX    \
	MOVQ         DI, DX

// STORE_MARK takes the selection in R8, which it XORs with flip, and the LFs in R9. It always
// stores a mark, and advances only past one that selects: no branch to mispredict.
#define STORE_MARK(flip) \
	PREFETCHT0 2048(SI)(AX*1) \
	LEAQ       24(DX), R10    \
	MOVQ       R9, 8(DX)      \
	MOVL       AX, 16(DX)     \
	MOVL       BX, 20(DX)     \
	XORQ       flip, R8       \
	MOVQ       R8, (DX)       \
	CMOVQNE    R10, DX        \
	POPCNTQ    R9, R9         \
	ADDQ       R9, BX         \
	ADDQ       $64, AX

// FINISH leaves the number of marks in AX.
#define FINISH \
	VZEROUPPER   \
	MOVQ DX, AX  \
	SUBQ DI, AX  \
	XORL DX, DX  \
	MOVL $24, CX \
	DIVL CX
