// Package ascii names the classes of ASCII characters.
package ascii

// The members of some classes.
const (
	Digits    = "0123456789"
	HexDigits = Digits + "abcdefABCDEF"
	Letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var alnums, hexDigits = tableOf(Letters + Digits), tableOf(HexDigits)

func tableOf(members string) (table [256]bool) {
	for _, c := range []byte(members) {
		table[c] = true
	}
	return table
}

// IsDigit reports whether c is a decimal one.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsHexDigit reports whether c is one, in either case.
func IsHexDigit(c byte) bool { return hexDigits[c] }

// IsAlnum reports whether c is a letter or a digit.
func IsAlnum(c byte) bool { return alnums[c] }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }
