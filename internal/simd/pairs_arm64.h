// IS_UNSELECTED is the pair filter for 16 bytes. next holds the byte after each, and gets a
// byte of ones for each that is not selected. It overwrites V8 to V11. The first bank of tables is in
// V16 to V19, and all ones in V22. R11 points to the tables, and R12 is 0 if the second bank is empty.
// The mask in V20 lets an index keep its high bit, so that a byte past ASCII looks up 0, as it does on amd64.
#define IS_UNSELECTED(in, next) \
	VAND  V20.B16, in.B16, V8.B16     \
	VUSHR $4, in.B16, V9.B16          \
	VAND  V20.B16, next.B16, V10.B16  \
	VUSHR $4, next.B16, V11.B16       \
	VTBL  V8.B16, [V16.B16], V8.B16   \
	VTBL  V9.B16, [V17.B16], V9.B16   \
	VTBL  V10.B16, [V18.B16], V10.B16 \
	VTBL  V11.B16, [V19.B16], V11.B16 \
	VORR  V8.B16, V9.B16, V8.B16      \
	VORR  V10.B16, V11.B16, V10.B16   \
	VORR  V8.B16, V10.B16, V8.B16     \
	CBZ   R12, 19(PC)                 \
	VEOR  V11.B16, V11.B16, V11.B16   \
	VAND  V20.B16, in.B16, V9.B16     \
	OR_LOOKUP(64)                     \
	VUSHR $4, in.B16, V9.B16          \
	OR_LOOKUP(80)                     \
	VAND  V20.B16, next.B16, V9.B16   \
	OR_LOOKUP(96)                     \
	VUSHR $4, next.B16, V9.B16        \
	OR_LOOKUP(112)                    \
	VAND  V11.B16, V8.B16, V8.B16     \
	VCMEQ V22.B16, V8.B16, next.B16

// OR_LOOKUP adds to V11 the entries for V9 of a table of the second bank, for which no registers are left.
#define OR_LOOKUP(table) \
	FMOVQ table(R11), F10           \
	VTBL  V9.B16, [V10.B16], V9.B16 \
	VORR  V9.B16, V11.B16, V11.B16
