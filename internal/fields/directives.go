package fields

import (
	"bytes"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// Zeek and W3C logs name their columns in lines that start with "#". Those may come again, and change the columns.

const w3cFields, w3cDate = "#Fields:", "#Date:"

// dateIn returns the first word after "#Date:".
func dateIn(stated []byte) string {
	date, _, _ := strings.Cut(strings.TrimSpace(string(stated)), " ")
	return date
}

// withDirective returns the layout of the rows after a line that starts with "#".
func (l *Layout) withDirective(q *Query, line []byte) *Layout {
	next := *l
	if names, ok := bytes.CutPrefix(line, []byte(w3cFields)); ok && l.format == w3c {
		next.setColumns(q, strings.Fields(string(names)))
		return &next
	}
	if stated, ok := bytes.CutPrefix(line, []byte(w3cDate)); ok && l.format == w3c {
		next.date = dateIn(stated)
		return &next
	}
	if l.format != zeek {
		return l
	}
	if written, ok := bytes.CutPrefix(line, []byte("#separator ")); ok && len(written) > 0 {
		separator := Value{Span: Span{End: len(written)}, escapes: logEscapes}
		next.delimiter = separator.AppendTo(nil, written)[0]
		return &next
	}
	name, rest, _ := strings.Cut(string(line), string(l.delimiter))
	arguments := strings.Split(rest, string(l.delimiter))
	switch {
	case name == "#fields":
		next.setColumns(q, arguments)
	case name == "#set_separator" && rest != "":
		next.setSeparator = rest
	case name == "#unset_field":
		next.unset = rest
	case name == "#empty_field":
		next.empty = rest
	case name == "#types":
		next.columns = slices.Clone(l.columns)
		for i, kind := range arguments[:min(len(arguments), len(next.columns))] {
			next.columns[i].isSet = strings.HasSuffix(kind, "]") // set[string], vector[addr]
		}
	default:
		return l
	}
	return &next
}

// parseLogRow reads a line of a Zeek or W3C log. It must have just as many cells as the header.
func (r *Reader) parseLogRow() Kind {
	l, row := r.layout, r.text[r.Body.Start:r.Body.End]
	var cells int
	switch {
	case row[0] == '#':
		return Filler
	case l.format == zeek:
		cells = r.addCells(l.delimiter)
	case bytes.IndexByte(row, '\t') >= 0: // as CloudFront writes it
		cells = r.addCells('\t')
	default:
		cells = r.addWords()
	}
	if cells != len(l.names) {
		return Broken
	}
	return Data
}

// addCells adds the wanted cells of a row that has no quoting, and counts all of them.
func (r *Reader) addCells(delimiter byte) (cells int) {
	row, start := r.text[:r.Body.End], r.Body.Start
	for _, c := range r.layout.columns {
		cells++
		n := bytes.IndexByte(row[start:], delimiter)
		if n < 0 {
			r.addCell(Span{start, len(row)}, c)
			return cells
		}
		if c.slots != 0 {
			r.addCell(Span{start, start + n}, c)
		}
		start += n + 1
	}
	return cells + 1 + bytes.Count(row[start:], []byte{delimiter})
}

func (r *Reader) addCell(cell Span, c column) {
	l := r.layout
	if l.format == w3c {
		r.add(w3cValue(r.text, cell, c.slots))
		return
	}
	r.Has |= c.slots
	for separator := []byte(l.setSeparator); cell.Start <= cell.End; {
		member := cell
		if n := bytes.Index(r.text[cell.Start:cell.End], separator); c.isSet && n >= 0 {
			member.End = cell.Start + n
		}
		if text := r.text[member.Start:member.End]; string(text) != l.unset && string(text) != l.empty {
			r.add(escapedValue(r.text, member, c.slots))
		}
		cell.Start = member.End + max(len(separator), 1)
	}
}

// w3cWord returns the first one from row[i] on. A string has quotes, and doubles those within. A backslash is no escape.
func w3cWord(row []byte, i int) (isWord bool, word Span) {
	word.Start = skipBlanks(row, i)
	word.End = word.Start
	if end, isClosed := quotedEnd(row, word.Start); isClosed {
		word.End = end
	}
	for word.End < len(row) && !ascii.IsBlank(row[word.End]) {
		word.End++
	}
	return word.Start < len(row), word
}

func w3cValue(row []byte, word Span, slots Slots) Value {
	if word.End-word.Start < len(`""`) || row[word.Start] != '"' || row[word.End-1] != '"' {
		return Value{Span: word, Slots: slots}
	}
	inner := Span{word.Start + 1, word.End - 1}
	return Value{Span: inner, Slots: slots, escapes: escapesIf(bytes.IndexByte(row[inner.Start:inner.End], '"') >= 0, doubledQuotes)}
}

func (r *Reader) addWords() (words int) {
	row, columns := r.text[:r.Body.End], r.layout.columns
	for isWord, word := w3cWord(row, r.Body.Start); isWord; isWord, word = w3cWord(row, word.End) {
		if words < len(columns) && columns[words].slots != 0 {
			r.add(w3cValue(row, word, columns[words].slots))
		}
		words++
		if words > len(r.layout.names) { // which is enough to know that the row is broken
			break
		}
	}
	return words
}
