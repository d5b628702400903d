package escape

import (
	"bytes"
	"html"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// Each function here takes the character that opens an escape, and returns the
// escaped character, or the opener again if no escape follows.

// hex reads n hexadecimal digits at text[i:], or returns -1.
func hex(text []byte, i, n int) (value rune) {
	if i+n > len(text) {
		return -1
	}
	for _, c := range text[i : i+n] {
		switch lower := c | 0x20; {
		case '0' <= c && c <= '9':
			value = value<<4 | rune(c-'0')
		case 'a' <= lower && lower <= 'f':
			value = value<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return value
}

// encodedRune reads one UTF-8 character whose bytes are each written as prefix
// and two hexadecimal digits. A byte that is no character gives utf8.RuneError,
// and end is i if there is no such byte.
func encodedRune(text []byte, i int, prefix string) (r rune, end int) {
	var encoded [utf8.UTFMax]byte
	ends, n := [1 + utf8.UTFMax]int{i}, 0
	for at := i; !utf8.FullRune(encoded[:n]) && hasPrefix(text, at, prefix); {
		b := hex(text, at+len(prefix), 2)
		if b < 0 {
			break
		}
		if at += len(prefix) + 2; n == 0 && b < utf8.RuneSelf {
			return b, at
		}
		encoded[n], ends[n+1], n = byte(b), at, n+1
		if prefix == "=" { // mailers break lines between the bytes of a character too
			at = softBreakEnd(text, at)
		}
	}
	r, size := utf8.DecodeRune(encoded[:n])
	return r, ends[size]
}

// softBreakEnd returns the end of the soft line break at text[i], or i.
func softBreakEnd(text []byte, i int) int {
	switch {
	case hasPrefix(text, i, "=\n"):
		return i + 2
	case hasPrefix(text, i, "=\r\n"):
		return i + 3
	}
	return i
}

// MayContinue reports whether the "%" or "=" at text[i] could encode a byte within a UTF-8 character.
func MayContinue(text []byte, i int) bool { return hex(text, i+1, 2)&0xC0 == 0x80 }

func hasPrefix(text []byte, i int, prefix string) bool {
	return i+len(prefix) <= len(text) && string(text[i:i+len(prefix)]) == prefix
}

func percent(text []byte, opener Char) Char {
	i := opener.End - 1
	r, end := hex(text, i+1, 2), i+len("%XX")
	if r < 0 || r >= utf8.RuneSelf {
		r, end = encodedRune(text, i, "%")
	}
	if end == i {
		return opener
	}
	if r == '%' {
		if twice, end := encodedRune(text, i, "%25"); end > i {
			return Char{twice, record.Percent, 2, end}
		}
	}
	return Char{r, record.Percent, 1, end}
}

// MaxBackslashes is the longest run that opens one escape: JSON within JSON within JSON.
const MaxBackslashes = 7

func backslash(text []byte, opener Char) Char {
	start, i := opener.End-1, opener.End
	for i < len(text) && text[i] == '\\' && i-start < MaxBackslashes {
		i++
	}
	if i == len(text) {
		return opener
	}
	escaped := func(r rune, end int) Char { return Char{R: r, Via: record.JSON, End: end} }
	switch text[i] {
	case '/', '"', '\'':
		return escaped(rune(text[i]), i+1)
	case 'u':
		if r := hex(text, i+1, 4); utf16.IsSurrogate(r) && hasPrefix(text, i+5, `\u`) && hex(text, i+7, 4) >= 0xDC00 {
			return escaped(utf16.DecodeRune(r, hex(text, i+7, 4)), i+11)
		} else if r >= 0 {
			return escaped(r, i+5)
		}
	}
	if i-start > 1 { // \\nas.example.com is a path, not a line break
		return escaped('\\', start+2)
	}
	switch {
	case text[i] == 'n' || text[i] == 'r' || text[i] == 't':
		return escaped('\n', i+1) // all three only end a match
	case text[i] == 'x':
		if r, end := encodedRune(text, start, `\x`); end > start {
			return escaped(r, end)
		}
	case hasPrefix(text, i, "033["):
		return escaped('\x1b', i+3)
	case hasPrefix(text, i, "e["):
		return escaped('\x1b', i+1)
	}
	return opener
}

// reference reads an HTML character reference. Its semicolon is required, or
// "?a=1&copy=2" would lose a parameter.
func reference(text []byte, opener Char) Char {
	const longestName = 10
	rest := text[opener.End:min(len(text), opener.End+longestName+1)]
	n := 0
	for n < len(rest) && (isAlnum(rest[n]) || n == 0 && rest[n] == '#') {
		n++
	}
	if n == 0 || n == len(rest) || rest[n] != ';' {
		return opener
	}
	var r rune
	switch string(rest[:n]) {
	case "amp":
		r = '&'
	case "quot":
		r = '"'
	case "lt":
		r = '<'
	case "gt":
		r = '>'
	default:
		decoded := html.UnescapeString("&" + string(rest[:n+1]))
		var size int
		if r, size = utf8.DecodeRuneInString(decoded); size != len(decoded) {
			return opener
		}
	}
	return Char{R: r, Via: opener.Via | record.HTML, End: opener.End + n + 1}
}

// quotedPrintable reads a soft line break, and the few escapes that are not
// also a plausible "key=value": =3D, =2E, =40 before an =2E, and characters past ASCII.
func quotedPrintable(text []byte, opener Char) Char {
	c := Char{R: Noise, Via: record.QuotedPrintable}
	switch i, afterBreak := opener.End, softBreakEnd(text, opener.End-1); {
	case afterBreak > i:
		c.End = afterBreak
	case hasPrefix(text, i, "3D"):
		c.R, c.End = '=', i+2
	case hasPrefix(text, i, "2E"):
		c.R, c.End = '.', i+2
	case hasPrefix(text, i, "40") && precedesEncodedDot(text[i+2:]):
		c.R, c.End = '@', i+2
	default:
		if c.R, c.End = encodedRune(text, i-1, "="); c.R < utf8.RuneSelf || c.R == utf8.RuneError {
			return opener
		}
	}
	return c
}

func precedesEncodedDot(text []byte) bool {
	n := 0
	for n < min(len(text), 63) && (isAlnum(text[n]) || text[n] == '-') {
		n++
	}
	return hasPrefix(text, n, "=2E")
}

// controlSequence reads an ANSI CSI sequence. Colours and "erase to end of line",
// which grep puts around a match, are noise; the others move the cursor.
func controlSequence(text []byte, opener Char) Char {
	const longest = 48
	if opener.Via == 0 && hasPrefix(text, opener.End, "(B") { // "tput sgr0" puts this before its colour code
		return Char{R: Noise, Via: record.ANSI, End: opener.End + 2}
	}
	if !hasPrefix(text, opener.End, "[") {
		return opener
	}
	for i := opener.End + 1; i < min(len(text), opener.End+longest); i++ {
		switch b := text[i]; {
		case b == 'm' || b == 'K' && (text[i-1] == '[' || text[i-1] == '0'):
			return Char{R: Noise, Via: opener.Via | record.ANSI, Depth: opener.Depth, End: i + 1}
		case '@' <= b && b <= '~':
			return Char{R: Stop, Via: opener.Via | record.ANSI, Depth: opener.Depth, End: i + 1}
		case (b < '0' || b > ';') && b != '?':
			return opener
		}
	}
	return opener
}

// defanged reads [.], (dot), [at], [:] and their like. With record.Defang they
// may also stand between two spaces.
func (d Decoder) defanged(text []byte, opener Char) Char {
	i, spaced, all := opener.End-1, opener.R == ' ', d.Undoes(record.Defang)
	if spaced {
		i++
	}
	if spaced && !all || i+2 >= len(text) {
		return opener
	}
	kind := bytes.IndexByte([]byte("[({"), text[i])
	if kind < 0 {
		return opener
	}
	for _, form := range defangedForms {
		end := i + 1 + len(form.text)
		if end >= len(text) || text[end] != "])}"[kind] || !bytes.EqualFold(text[i+1:end], []byte(form.text)) {
			continue
		}
		if spaced {
			end++
		}
		if form.r != '.' && !all || spaced && !hasPrefix(text, end, " ") {
			break
		}
		return Char{R: form.r, Via: record.Defang, End: end + 1}
	}
	return opener
}

var defangedForms = [...]struct {
	text string
	r    rune
}{{".", '.'}, {"dot", '.'}, {"@", '@'}, {"at", '@'}, {":", ':'}, {"/", '/'}}

func isAlnum(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
