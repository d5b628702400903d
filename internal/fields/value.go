package fields

import (
	"bytes"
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
	outer   escapes // of the JSON that its line stands in, which are undone first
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
	cefEscapes            // \= and \|
	labelLengths          // (3)www(7)example(3)com(0), as Windows writes a name
	byteValues            // 104,105, as journald writes a line
)

func escapesIf(condition bool, e escapes) escapes {
	if condition {
		return e
	}
	return noEscapes
}

// IsEscaped reports whether the value's text may differ from the bytes of its span.
func (v *Value) IsEscaped() bool { return v.escapes|v.outer != noEscapes }

// IsJSONEscaped reports whether it is a JSON string with escapes.
func (v *Value) IsJSONEscaped() bool {
	return v.escapes == jsonEscapes || v.outer == jsonEscapes && v.escapes == noEscapes
}

// IsByteValues reports whether it is written as numbers.
func (v *Value) IsByteValues() bool { return v.escapes == byteValues || v.outer == byteValues }

// IsLabelled reports whether it is a name with the lengths of its labels.
func (v *Value) IsLabelled() bool { return v.escapes == labelLengths }

// isNoValue reports whether a text is how logs say that a field is empty.
func isNoValue(text []byte) bool {
	return len(text) == 0 || string(text) == "-" || string(text) == "(empty)"
}

// AppendTo appends the value, which lies in text, with its escapes undone.
func (v *Value) AppendTo(dst, text []byte) []byte {
	if !v.IsEscaped() {
		return append(dst, text[v.Start:v.End]...)
	}
	if v.outer != noEscapes {
		dst, _ = v.Unescape(dst, nil, text)
		return dst
	}
	for i := v.Start; i < v.End; {
		dst, i = v.appendChar(dst, text[:v.End], i)
	}
	return dst
}

// Unescape appends a value's text to plain. For each byte of that, and for its end, it appends
// to origins the index in text that it came from.
func (v *Value) Unescape(plain []byte, origins []int32, text []byte) ([]byte, []int32) {
	if v.outer != noEscapes {
		return v.unescapeTwice(plain, origins, text)
	}
	for i := v.Start; i < v.End; {
		start, before := i, len(plain)
		plain, i = v.appendChar(plain, text[:v.End], i)
		for range len(plain) - before {
			origins = append(origins, int32(start))
		}
	}
	return plain, append(origins, int32(v.End))
}

func (v *Value) unescapeTwice(plain []byte, origins []int32, text []byte) ([]byte, []int32) {
	outer := Value{Span: v.Span, escapes: v.outer}
	if v.escapes == noEscapes {
		return outer.Unescape(plain, origins, text)
	}
	once, inText := outer.Unescape(nil, nil, text)
	inner, first := Value{Span: Span{End: len(once)}, escapes: v.escapes}, len(origins)
	plain, origins = inner.Unescape(plain, origins, once)
	for i := first; i < len(origins); i++ {
		origins[i] = inText[origins[i]]
	}
	return plain, origins
}

// appendChar appends what text[i] starts, and returns the index after that. A faulty escape stays as it is.
func (v *Value) appendChar(dst, text []byte, i int) (_ []byte, end int) {
	c, next := text[i], byteAt(text, i+1)
	switch {
	case v.escapes == byteValues:
		return appendByteValue(dst, text, i)
	case v.escapes == labelLengths && c == '(' && bytes.IndexByte(text[i:], ')') > 0:
		end = indexOrEnd(text, i, ')') + 1
		if i > v.Start && end < len(text) {
			dst = append(dst, '.')
		}
		return dst, end
	case v.escapes == cefEscapes && c == '\\' && cefEscaped[next] != 0:
		return append(dst, cefEscaped[next]), i + 2
	case v.escapes == doubledQuotes && c == '"' && next == '"':
		return append(dst, '"'), i + 2
	case c != '\\' || v.escapes != jsonEscapes && v.escapes != logEscapes:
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

// appendByteValue appends the byte whose number is at text[i], and returns the start of the next.
func appendByteValue(dst, text []byte, i int) (_ []byte, end int) {
	end = indexOrEnd(text, i, ',')
	if value, err := strconv.ParseUint(view.String(bytes.TrimSpace(text[i:end])), 10, 8); err == nil {
		dst = append(dst, byte(value))
	}
	return dst, min(skipSpace(text, end+1), len(text))
}

var cefEscaped = [256]byte{'\\': '\\', '=': '=', '|': '|', 'n': '\n', 'r': '\r'}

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
