package fields

import (
	"bytes"
	"slices"
	"strings"
)

// Zeek and W3C logs name their columns in lines that start with "#". Those may come again, and change the columns.

const w3cFields = "#Fields:"

// withDirective returns the layout of the rows after a line that starts with "#".
func (l *Layout) withDirective(q *Query, line []byte) *Layout {
	next := *l
	if names, ok := bytes.CutPrefix(line, []byte(w3cFields)); ok && l.format == w3c {
		next.setColumns(q, strings.Fields(string(names)))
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
	separator := []byte(r.layout.setSeparator)
	for c.isSet {
		n := bytes.Index(r.text[cell.Start:cell.End], separator)
		if n < 0 {
			break
		}
		r.add(escapedValue(r.text, Span{cell.Start, cell.Start + n}, c.slots))
		cell.Start += n + len(separator)
	}
	r.add(escapedValue(r.text, cell, c.slots))
}

func (r *Reader) addWords() (words int) {
	row, columns := r.text[:r.Body.End], r.layout.columns
	for word := nextWord(row, r.Body.Start); word.Start < len(row); word = nextWord(row, word.End) {
		if words < len(columns) && columns[words].slots != 0 {
			r.add(wordValue(row, word, columns[words].slots))
		}
		words++
		if words > len(r.layout.names) { // which is enough to know that the row is broken
			break
		}
	}
	return words
}
