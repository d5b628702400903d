// IS_UNSELECTED is the pair filter for 16 bytes. next holds the byte after each, and gets a
// byte of ones for each that is not selected. It overwrites V8 to V11. The nibble tables are in
// V16 to V19, and all ones in V22. The mask in V20 lets an index keep its high bit, so that
// a byte past ASCII looks up 0, as it does on amd64.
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
	VORR  V8.B16, V10.B16, next.B16   \
	VCMEQ V22.B16, next.B16, next.B16
