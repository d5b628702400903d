package escape

import (
	"html"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// MaxReferenceName is the most that may stand between a reference's "&" and ";".
const MaxReferenceName = len("CounterClockwiseContourIntegral")

// reference reads an HTML character reference. A named one needs its semicolon, or
// "?a=1&copy=2" would lose a parameter.
func (d Decoder) reference(text []byte, opener Char) Char {
	rest := text[opener.End:min(len(text), opener.End+MaxReferenceName+len(";"))]
	n := nameLength(rest)
	length := n + len(";")
	if !hasPrefix(rest, n, ";") {
		if d&looseForms == 0 {
			return opener
		}
		n = looseNameLength(text, opener.End, n)
		length = n
	}
	if n == 0 {
		return opener
	}
	r, ok := referencedRune(rest[:n])
	if !ok {
		return opener
	}
	return Char{R: r, Via: opener.Via | record.HTML, End: opener.End + length}
}

// nameLength returns the length of the name or the number with which text starts.
func nameLength(text []byte) int {
	switch {
	case !hasPrefix(text, 0, "#"):
		return span(text, isAlnum)
	case hasPrefix(text, 0, "#x") || hasPrefix(text, 0, "#X"):
		return len("#x") + span(text[len("#x"):], isHexDigit)
	}
	return len("#") + span(text[len("#"):], isDigit)
}

// span returns how many of the first bytes of text are members.
func span(text []byte, isMember func(byte) bool) (n int) {
	for n < len(text) && isMember(text[n]) {
		n++
	}
	return n
}

// looseNames are the references that browsers read without a semicolon, and that are found in or before names.
var looseNames = [...]string{"shy", "nbsp", "quot"}

// looseNameLength returns how much of the n bytes at text[i] is a reference without its semicolon.
func looseNameLength(text []byte, i, n int) int {
	if hasPrefix(text, i, "#") {
		return n
	}
	for _, name := range &looseNames {
		if n < len(name) || text[i] != name[0] || !hasPrefix(text, i, name) {
			continue
		}
		end := nameEnd(text, i)
		isParameter := hasPrefix(text, end, "=") // &quota.max=1
		if !isParameter && isDotted(text, nameStart(text, max(i-len("&"), 0)), min(end+1, len(text))) {
			return len(name)
		}
	}
	return 0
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
