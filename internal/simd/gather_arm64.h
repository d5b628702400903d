// GATHER sums weighted bits in three rounds: those of V0 to V3 into the low word of
// V0, and those of V4 to V7 into its high word.
#define GATHER \
	VADDP V1.B16, V0.B16, V0.B16 \
	VADDP V3.B16, V2.B16, V2.B16 \
	VADDP V5.B16, V4.B16, V4.B16 \
	VADDP V7.B16, V6.B16, V6.B16 \
	VADDP V2.B16, V0.B16, V0.B16 \
	VADDP V6.B16, V4.B16, V4.B16 \
	VADDP V4.B16, V0.B16, V0.B16
