//go:build !purego

#include "textflag.h"

// func Prefetch(word *uint64)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ       word+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func PrefetchByte(b *byte)
TEXT ·PrefetchByte(SB), NOSPLIT, $0-8
	MOVQ       b+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func PrefetchTwo(first, second *uint64)
TEXT ·PrefetchTwo(SB), NOSPLIT, $0-16
	MOVQ       first+0(FP), AX
	MOVQ       second+8(FP), BX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	RET
