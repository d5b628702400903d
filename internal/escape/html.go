package escape

import (
	"html"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// maxReferenceName is the most that may stand between a reference's "&" and ";".
const maxReferenceName = 10

// reference reads an HTML character reference. Its semicolon is required, or
// "?a=1&copy=2" would lose a parameter.
func reference(text []byte, opener Char) Char {
	rest := text[opener.End:min(len(text), opener.End+maxReferenceName+len(";"))]
	n := 0
	if hasPrefix(rest, 0, "#") {
		n++
	}
	for n < len(rest) && isAlnum(rest[n]) {
		n++
	}
	if n == 0 || !hasPrefix(rest, n, ";") {
		return opener
	}
	r, ok := referencedRune(rest[:n])
	if !ok {
		return opener
	}
	return Char{R: r, Via: opener.Via | record.HTML, End: opener.End + n + len(";")}
}

// referencedRune reports false unless "&name;" stands for exactly one character.
func referencedRune(name []byte) (rune, bool) {
	switch string(name) { // the commonest, without an allocation
	case "amp":
		return '&', true
	case "quot":
		return '"', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	}
	decoded := html.UnescapeString("&" + string(name) + ";")
	r, size := utf8.DecodeRuneInString(decoded)
	return r, size == len(decoded)
}
