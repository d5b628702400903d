package decode

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// journalctl writes a message with a control character in it as a JSON array of its bytes: [27,91,48,109].
// A long one has its bracket out of sight, so numbers and commas are enough.
var byteArrayLayer = Layer{
	Via:         record.ByteArray,
	Openings:    []Opening{{First: ascii.Digits, Second: ",", Third: ascii.Digits + " +\r\n"}},
	Run:         readByteArray,
	MayRunAt:    mayStartArray,
	MaySpanLine: func(text []byte) bool { return followsElement(withoutCR(text), len(withoutCR(text))) },
}

// followsElement reports whether a digit and a comma end at text[end].
func followsElement(text []byte, end int) bool {
	return byteAt(text, end-1) == ',' && ascii.IsDigit(byteAt(text, end-2))
}

// mayStartArray reports whether an element ends at text[at], and another follows that is not of a table of code such as 0x1f.
func mayStartArray(text []byte, at int) bool {
	next := nextElement(text, at+len("1,"))
	end := runEnd(text, next, len("255"), ascii.IsDigit)
	return end > next && !ascii.IsAlnum(byteAt(text, end))
}

// readByteArray starts at the last digit of an element.
func readByteArray(r *Runs, sign Sign) {
	text, done := r.parent.Text, r.progress(sign, 1)
	if sign.At < *done {
		return
	}
	v := &r.run
	v.Reset(r.parent)
	for start := runStart(text, int(sign.At)+1, len("1000"), ascii.IsDigit); ; {
		end := runEnd(text, start, len("1000"), ascii.IsDigit)
		value := number(text, start, end-start, 10)
		if end == start || value > 0xFF {
			break
		}
		v.Put(ByteEdit(start, end, record.ByteArray, byte(value)))
		*done = int32(end)
		if byteAt(text, end) != ',' {
			break
		}
		start = nextElement(text, end+len(","))
	}
	if isText(v.Text) {
		r.visit(v, 1)
	}
}

// nextElement passes over a line's end and the blanks after a comma. A form writes those as "+".
func nextElement(text []byte, i int) int {
	for _, lineEnd := range [...]string{"\n", "\r\n"} {
		if hasPrefix(text, i, lineEnd) {
			i += len(lineEnd)
			break
		}
	}
	return runEnd(text, i, maxIndent, func(c byte) bool { return ascii.IsBlank(c) || c == '+' })
}

// isText tells a message from a table of numbers: it has a dot, or a few characters of ASCII in a row.
func isText(values []byte) bool {
	inRow := 0
	for _, c := range values {
		inRow++
		if !isTextByte(c) {
			inRow = 0
		}
		if inRow == leastRun {
			return true
		}
	}
	return len(values) >= leastDottedRun && bytes.IndexByte(values, '.') > 0
}

// IsInByteArray reports whether the space at text[i] is beside an element and its comma.
func IsInByteArray(text []byte, i int) bool {
	return followsElement(text, i) || followsElement(text, runEnd(text, i+1, len("255"), ascii.IsDigit)+len(","))
}
