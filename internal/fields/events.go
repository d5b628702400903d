package fields

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// The Common Event Format and the Log Event Extended Format have a header of cells between bars, and then pairs:
//
//	CEF:0|Vendor|Product|1.0|100|Name|5|src=192.0.2.1 msg=two words
//	LEEF:2.0|Vendor|Product|1.0|100|^|src=192.0.2.1^msg=two words

var (
	cefHeader  = strings.Fields("cefVersion deviceVendor deviceProduct deviceVersion deviceEventClassId name severity")
	leefHeader = strings.Fields("leefVersion deviceVendor deviceProduct deviceVersion eventId")
)

// parseEvent reads the body if it is one of these. Anything but pairs may come before it.
func (r *Reader) parseEvent() bool {
	return r.eachEventField(func(name []byte, v Value) {
		v.Slots = r.paths.child(name).slots
		r.add(v)
	})
}

func (r *Reader) eachEventField(visit func(name []byte, v Value)) (isEvent bool) {
	line := r.text[:r.Body.End]
	bar := indexOrEnd(line, r.Body.Start, '|')
	before := bytes.TrimRight(line[r.Body.Start:bar], ascii.Digits+". ")
	isLEEF := bytes.HasSuffix(before, []byte("LEEF:"))
	header := cefHeader
	if isLEEF {
		header = leefHeader
	}
	if bar == len(line) || !isLEEF && !bytes.HasSuffix(before, []byte("CEF:")) {
		return false
	}
	var cells [8]Span
	at := r.Body.Start + len(before)
	for i := range header {
		cells[i] = Span{at, unescapedIndex(line, at, '|')}
		at = cells[i].End + 1
		if at > len(line) {
			return false
		}
	}
	for i, name := range header {
		visit([]byte(name), eventValue(line, cells[i]))
	}
	if delimiter, start := leefDelimiter(line, at); isLEEF && bytes.Contains(line[start:], delimiter) {
		eachDelimitedPair(line, start, delimiter, visit)
	} else if isLEEF {
		eachSpacedPair(line, start, visit)
	} else {
		eachSpacedPair(line, at, visit)
	}
	return true
}

// unescapedIndex returns the first c from line[at] on that has no backslash, or len(line).
func unescapedIndex(line []byte, at int, c byte) int {
	for ; at < len(line) && line[at] != c; at++ {
		if line[at] == '\\' {
			at++
		}
	}
	return min(at, len(line))
}

func eventValue(line []byte, span Span) Value {
	return Value{Span: span, escapes: escapesIf(bytes.IndexByte(line[span.Start:span.End], '\\') >= 0, cefEscapes)}
}

// leefDelimiter returns that of the pairs, and where they start. Version 2 may state it, as a character or in hex.
func leefDelimiter(line []byte, at int) (delimiter []byte, start int) {
	bar := indexOrEnd(line[:min(at+len("0x005E|"), len(line))], at, '|')
	stated := line[at:bar]
	if byteAt(line, bar) != '|' || bytes.IndexByte(stated, '=') > 0 {
		stated, bar = nil, at-1
	}
	_, hex, isHex := bytes.Cut(stated, []byte("x"))
	if code, err := strconv.ParseUint(string(hex), 16, 16); isHex && err == nil {
		return []byte(string(rune(code))), bar + 1
	}
	if len(stated) > 0 {
		return stated, bar + 1
	}
	if bytes.IndexByte(line[at:], '\t') < 0 {
		return []byte("#011"), bar + 1 // as rsyslog writes a tab
	}
	return []byte("\t"), bar + 1
}

func eachDelimitedPair(line []byte, at int, delimiter []byte, visit func(name []byte, v Value)) {
	for pair := range bytes.SplitSeq(line[at:], delimiter) {
		if name, _, isPair := bytes.Cut(pair, []byte("=")); isPair {
			visit(bytes.TrimSpace(name), Value{Span: Span{at + len(name) + len("="), at + len(pair)}})
		}
		at += len(pair) + len(delimiter)
	}
}

// eachSpacedPair visits pairs whose values go on up to the space before the next key.
func eachSpacedPair(line []byte, start int, visit func(name []byte, v Value)) {
	var key Span
	endPair := func(end int) {
		if key.Start < key.End {
			value := bytes.TrimRight(line[key.End+len("="):end], " ")
			visit(line[key.Start:key.End], eventValue(line, Span{key.End + len("="), key.End + len("=") + len(value)}))
		}
	}
	for sign := unescapedIndex(line, start, '='); sign < len(line); sign = unescapedIndex(line, sign+1, '=') {
		next := keyBefore(line[:sign], max(start, key.End))
		if startsPair := next.Start == start || ascii.IsBlank(line[next.Start-1]); startsPair && next.Start < sign {
			endPair(next.Start)
			key = next
		}
	}
	endPair(len(line))
}
