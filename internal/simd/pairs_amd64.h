// UNSELECTED is the pair filter for 32 bytes in Y0, and the byte after each in Y1. It leaves
// a byte of ones in Y3 for each that is not selected, and overwrites Y1, Y2, Y4 and Y5. R12 points
// to the tables, and the first bank is in Y8 to Y11. The low nibble's mask is in Y12, and all ones in Y14.
#define UNSELECTED \
	VPSRLW         $4, Y0, Y2   \
	VPSRLW         $4, Y1, Y3   \
	VPAND          Y12, Y2, Y2  \
	VPAND          Y12, Y3, Y3  \
	VBROADCASTI128 64(R12), Y5  \
	VPSHUFB        Y0, Y5, Y5   \
	OR_LOOKUP(80, Y2)           \
	OR_LOOKUP(96, Y1)           \
	OR_LOOKUP(112, Y3)          \
	VPSHUFB        Y0, Y8, Y4   \
	VPSHUFB        Y2, Y9, Y2   \
	VPSHUFB        Y1, Y10, Y1  \
	VPSHUFB        Y3, Y11, Y3  \
	VPOR           Y4, Y2, Y2   \
	VPOR           Y1, Y3, Y3   \
	VPOR           Y2, Y3, Y3   \
	VPAND          Y5, Y3, Y3   \
	VPCMPEQB       Y14, Y3, Y3

// OR_LOOKUP adds to Y5 the entries of a table of the second bank, for which no registers are left.
#define OR_LOOKUP(table, indexes) \
	VBROADCASTI128 table(R12), Y4  \
	VPSHUFB        indexes, Y4, Y4 \
	VPOR           Y4, Y5, Y5
