package classify

import (
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
)

const (
	capitals   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	blanks     = " \t"
	quoteMarks = "\"'`"
	// caseBit makes an ASCII letter lower case.
	caseBit = 0x20
	// maxGroup is the most digits between two colons of an IPv6 address.
	maxGroup = len("ffff")
)

// A charClass is a set of classes of bytes.
type charClass uint16

const (
	alpha charClass = 1 << iota
	upper
	digit
	hexDigit
	nameMark
	opener
	closer
	wide     // past ASCII
	keyMark  // may stand between a key and its value
	pathData // occurs in an SVG path

	alnum    = alpha | digit
	nameChar = alnum | nameMark
)

var class = func() (class [256]charClass) {
	for bit, members := range map[charClass]string{
		alpha:    ascii.Letters,
		upper:    capitals,
		digit:    ascii.Digits,
		hexDigit: ascii.Digits + "abcdefABCDEF",
		nameMark: ".-_",
		opener:   "([{",
		closer:   ")]}",
		keyMark:  " \t\"'\\:=(<>~!_",
		pathData: ascii.Digits + pathCommands + " ,.-",
	} {
		for _, c := range []byte(members) {
			class[c] |= bit
		}
	}
	for c := utf8.RuneSelf; c < len(class); c++ {
		class[c] = wide
	}
	return class
}()

// isByte reports whether c is of one of the classes.
func isByte(c byte, classes charClass) bool { return class[c]&classes != 0 }

func isIPv6Byte(c byte) bool       { return isByte(c, hexDigit) || c == ':' || c == '.' }
func isIdentifierByte(c byte) bool { return isByte(c, alnum) || c == '_' }

// hasClass reports whether a byte of s is of one of the classes.
func hasClass(s string, classes charClass) bool {
	var all charClass
	for _, c := range []byte(s) {
		all |= class[c]
	}
	return all&classes != 0
}

func appendLower(dst []byte, s string) []byte {
	for _, c := range []byte(s) {
		if isByte(c, upper) {
			c |= caseBit
		}
		dst = append(dst, c)
	}
	return dst
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func startsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[0]) >= 0 }

func startsWithClass(s string, classes charClass) bool { return s != "" && isByte(s[0], classes) }

func endsInClassOf(s string, classes charClass) bool { return s != "" && isByte(s[len(s)-1], classes) }

func endsInAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[len(s)-1]) >= 0 }

// cutFirst splits s after the bytes of the classes that it starts with.
func cutFirst(s string, classes charClass) (word, rest string) {
	i := 0
	for i < len(s) && isByte(s[i], classes) {
		i++
	}
	return s[:i], s[i:]
}

// cutLast splits s before the bytes of the classes that it ends in.
func cutLast(s string, classes charClass) (rest, word string) {
	i := len(s)
	for i > 0 && isByte(s[i-1], classes) {
		i--
	}
	return s[:i], s[i:]
}

func isDigits(s string) bool {
	number, rest := cutFirst(s, digit)
	return number != "" && rest == ""
}
