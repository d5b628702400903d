package decode

import "github.com/domscan/domscan/internal/record"

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// Base64 of text, standard or URL-safe. Its openings are a dot at each of the three places in a group, before
// a letter, a digit, a character past ASCII or the NUL of UTF-16. A ShapeFinder finds text that has no dot.
var base64Layer = Layer{
	Via: record.Base64,
	Openings: []Opening{
		{First: "L", Second: "gjklmnstuv"},
		{First: "CSiy", Second: "457", Lead: 1},
		{First: "AEIMQUYcgkosw048", Second: "u", Third: "AMNOQRSTUVWYZabcdewxyz0123456", Lead: 2},
	},
	Run:         base64Radix.read,
	MaySpanLine: base64Radix.mayWrap,
}

var base64Radix = &radix{
	via: record.Base64, values: digitValues(base64Alphabet, base64Alphabet[:62]+"-_"),
	digitBits: 6, groupDigits: 4, groupBytes: 3,
}

// IsDigit reports whether c is a digit of base64 or hex.
func IsDigit(c byte) bool { return base64Radix.isDigit(c) }
