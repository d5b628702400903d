package fields

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/view"
)

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Holds reports whether i is in the span.
func (s Span) Holds(i int) bool { return s.Start <= i && i < s.End }

// A Value is what a record has in a field, without its quotes. A field may have several, or none.
type Value struct {
	Span
	Slots   Slots // of the fields that it is a value of
	Shape   Shape
	escapes escapes
}

// A Shape is the kind of a Value.
type Shape uint8

// The shapes.
const (
	Text    Shape = iota
	Literal       // a JSON number, true or false
	Object        // of JSON, with its braces
)

// escapes says how a value's text is written.
type escapes uint8

const (
	noEscapes     escapes = iota
	jsonEscapes           // \" and \u00fc
	doubledQuotes         // of CSV
	logEscapes            // \" and \xc3, as web servers and Zeek write them
)

func escapesIf(condition bool, e escapes) escapes {
	if condition {
		return e
	}
	return noEscapes
}

// IsEscaped reports whether the value's text may differ from the bytes of its span.
func (v *Value) IsEscaped() bool { return v.escapes != noEscapes }

// IsJSONEscaped reports whether it is a JSON string with escapes.
func (v *Value) IsJSONEscaped() bool { return v.escapes == jsonEscapes }

// isNoValue reports whether a text is how logs say that a field is empty.
func isNoValue(text []byte) bool {
	return len(text) == 0 || string(text) == "-" || string(text) == "(empty)"
}

// AppendTo appends the value, which lies in text, with its escapes undone.
func (v *Value) AppendTo(dst, text []byte) []byte {
	if !v.IsEscaped() {
		return append(dst, text[v.Start:v.End]...)
	}
	for i := v.Start; i < v.End; {
		dst, i = v.appendChar(dst, text[:v.End], i)
	}
	return dst
}

// Unescape appends a value's text to plain. For each byte of that, and for its end, it appends
// to origins the index in text that it came from.
func (v *Value) Unescape(plain []byte, origins []int32, text []byte) ([]byte, []int32) {
	for i := v.Start; i < v.End; {
		start, before := i, len(plain)
		plain, i = v.appendChar(plain, text[:v.End], i)
		for range len(plain) - before {
			origins = append(origins, int32(start))
		}
	}
	return plain, append(origins, int32(v.End))
}

// appendChar appends what text[i] starts, and returns the index after that. A faulty escape stays as it is.
func (v *Value) appendChar(dst, text []byte, i int) (_ []byte, end int) {
	c, next := text[i], byteAt(text, i+1)
	switch {
	case v.escapes == doubledQuotes && c == '"' && next == '"':
		return append(dst, '"'), i + 2
	case v.escapes == doubledQuotes || c != '\\':
	case next == '"' || next == '\\':
		return append(dst, next), i + 2
	case v.escapes == logEscapes && next == 'x':
		if b, ok := hexAt(text, i+2, 2); ok {
			return append(dst, byte(b)), i + len(`\xc3`)
		}
	case v.escapes == jsonEscapes && next == 'u':
		if r, end := unicodeEscapeAt(text, i); end > i {
			return utf8.AppendRune(dst, r), end
		}
	case v.escapes == jsonEscapes && jsonShortEscapes[next] != 0:
		return append(dst, jsonShortEscapes[next]), i + 2
	}
	return append(dst, c), i + 1
}

var jsonShortEscapes = [256]byte{'/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unicodeEscapeAt reads \uXXXX, or a surrogate pair of them. The end is i if there is none.
func unicodeEscapeAt(text []byte, i int) (r rune, end int) {
	const size, digits = len(`\u00fc`), 4
	first, ok := hexAt(text, i+2, digits)
	if !ok {
		return 0, i
	}
	end = i + size
	if byteAt(text, end) == '\\' && byteAt(text, end+1) == 'u' {
		second, _ := hexAt(text, end+2, digits)
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return pair, end + size
		}
	}
	return first, end
}

func hexAt(text []byte, i, digits int) (rune, bool) {
	if i+digits > len(text) {
		return 0, false
	}
	n, err := strconv.ParseUint(view.String(text[i:i+digits]), 16, 16)
	return rune(n), err == nil
}
