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

var base64Values = digitValues(base64Alphabet, base64Alphabet[:62]+"-_")

var base64Radix = &radix{via: record.Base64, values: base64Values, digitBits: 6, groupDigits: 4, groupBytes: 3, decodeGroups: decodeBase64}

func decodeBase64(dst, digits []byte) (n int) {
	for values := base64Values; n+3 <= len(dst) && len(digits) >= 4; n, digits = n+3, digits[4:] {
		group := int32(values[digits[0]])<<18 | int32(values[digits[1]])<<12 | int32(values[digits[2]])<<6 | int32(values[digits[3]])
		if group < 0 {
			break
		}
		dst[n], dst[n+1], dst[n+2] = byte(group>>16), byte(group>>8), byte(group)
	}
	return n
}
