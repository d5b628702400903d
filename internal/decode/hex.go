package decode

import "github.com/domscan/domscan/internal/record"

// Text as two hexadecimal digits for each byte. Its opening is a dot; a ShapeFinder finds text that has none.
// Its digits are among those of base64, whose MaySpanLine covers it.
var hexLayer = Layer{
	Via:      record.Hex,
	Openings: []Opening{{First: "2", Second: "eE", Third: "034567cdefCDEF"}},
	Run:      hexRadix.read,
}

var hexRadix = &radix{via: record.Hex, values: hexValues, digitBits: 4, groupDigits: 2, groupBytes: 1, decodeGroups: decodeHex}

func decodeHex(dst, digits []byte) (n int) {
	for ; n < len(dst); n++ {
		c, ok := hexByte(digits, 2*n)
		if !ok {
			break
		}
		dst[n] = c
	}
	return n
}
