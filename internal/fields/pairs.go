package fields

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// A pair is key=value, as logfmt and firewalls write it.
type pair struct {
	key   Span
	value Value
}

// parsePairs reads a line with at least one pair. Other words may stand among them, such as syslog's header.
func (r *Reader) parsePairs() Kind {
	kind := Broken
	r.hasPairs = true
	isClosed := eachPair(r.text[:r.Body.End], r.Body.Start, func(p pair) {
		if kind != Data {
			r.hasWordsBeforePairs = p.key.Start > r.Body.Start
		}
		kind = Data
		p.value.Slots = r.paths.child(r.text[p.key.Start:p.key.End]).slots
		r.add(p.value)
	})
	if !isClosed {
		return Broken
	}
	return kind
}

// eachPair visits the pairs from line[i] on. It stops at a value whose quote is not closed, and reports whether all were.
func eachPair(line []byte, i int, visit func(pair)) (isClosed bool) {
	start := i
	for ; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			i = closingQuote(line, i) // quoted text that is no value holds no pairs
		case '=':
			p := pair{key: keyBefore(line[:i], start)}
			if p.key.Start == i {
				continue
			}
			p.value, i = pairValue(line, i+1)
			if i < 0 {
				return false
			}
			visit(p)
		}
	}
	return true
}

// keyBefore returns the key at the end of a line. It is empty if that is a part of a URL.
func keyBefore(line []byte, lineStart int) Span {
	start := len(line)
	for start > lineStart && isInKey(line[start-1]) {
		start--
	}
	if isInURL := start > lineStart && strings.IndexByte("?&/#%", line[start-1]) >= 0; isInURL {
		start = len(line)
	}
	return Span{start, len(line)}
}

func isInKey(c byte) bool {
	const caseBit = 'a' - 'A'
	isLetter := 'a' <= c|caseBit && c|caseBit <= 'z'
	return isLetter || '0' <= c && c <= '9' || c == '_' || c == '.' || c == '-' || c == '@'
}

// pairValue reads the value at line[start], and returns the index of its last byte, or -1 if its quote is not closed.
func pairValue(line []byte, start int) (v Value, last int) {
	if quote := byteAt(line, start); quote == '"' || quote == '\'' {
		closing := closingQuote(line, start)
		if closing > start {
			hasEscapes := bytes.IndexByte(line[start:closing], '\\') >= 0
			return Value{Span: Span{start + 1, closing}, escapes: escapesIf(hasEscapes, logEscapes)}, closing
		}
		if quote == '"' {
			return Value{}, -1
		}
	}
	end := unquotedEnd(line, start)
	v.Span = Span{start, end}
	if end > start && (line[end-1] == ',' || line[end-1] == ';') {
		v.End--
	}
	return v, end - 1
}

// unquotedEnd returns the end of a value without quotes. That is a space, or a comma, semicolon or bar before
// another key, unless the value is a URL.
func unquotedEnd(line []byte, start int) int {
	mayBeURL := false
	for i := start; i < len(line); i++ {
		switch c := line[i]; {
		case ascii.IsBlank(c):
			return i
		case c == '/':
			mayBeURL = true
		case c == '=':
			key := keyBefore(line[:i], start)
			if key.Start == start || key.Start == i {
				continue
			}
			before := line[key.Start-1]
			if !mayBeURL && strings.IndexByte(",;|", before) >= 0 {
				return key.Start - 1
			}
		}
	}
	return len(line)
}
