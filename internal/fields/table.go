package fields

import (
	"bytes"
)

// longestCell is how far a quoted cell may go on past its first line. Without a
// limit, one stray quote could make a single cell of the rest of a file.
const longestCell = 1 << 20

// parseTableLine reads a record of a CSV or TSV text.
func (r *Reader) parseTableLine() Kind {
	l, text := r.layout, r.text[r.Body.Start:r.Body.End]
	switch hasHeader := l.names != nil; {
	case !hasHeader:
	case r.IsAboveHeader():
		return Title
	case string(text) == l.header: // also where files were joined
		return Header
	case text[0] == '#' && r.query.named != 0 && bytes.IndexByte(text, l.delimiter) < 0:
		return Title
	case r.query.named != 0 && l.isSeveralRows(text):
		return Broken
	}
	return r.parseRow()
}

// isSeveralRows reports whether each line of a TSV row would fit the header alone. TSV is often
// written without quoting, so two stray quotes explain that better than one cell does.
func (l *Layout) isSeveralRows(row []byte) bool {
	if l.delimiter != '\t' || bytes.IndexByte(row, l.lineEnd) < 0 {
		return false
	}
	for line := range bytes.SplitSeq(row, []byte{l.lineEnd}) {
		if bytes.Count(line, []byte("\t"))+1 != len(l.names) {
			return false
		}
	}
	return true
}

// parseRow adds the wanted cells. A row that does not fit its header is broken, since its cells may have moved.
func (r *Reader) parseRow() Kind {
	l, row := r.layout, r.text[:r.Body.End]
	cells, fits, repeatsName := 0, true, false
	for start := r.Body.Start; start <= len(row); cells++ {
		cell, end, isClosed := cellAt(row, start, l.delimiter)
		if cells < len(l.columns) {
			cell.Slots = l.columns[cells].slots
			r.add(cell)
			// Then the header may have been a row.
			repeatsName = repeatsName || cell.Slots != 0 && cells < len(l.names) && string(row[cell.Start:cell.End]) == l.names[cells]
		}
		isExtra := cells >= len(l.names) && cell.Start < cell.End
		fits = fits && isClosed && !isExtra
		if cells+1 == len(l.names) {
			r.CellsEnd = end
		}
		start = end + 1
	}
	r.MissingCells = max(len(l.names)-cells, 0)
	r.mayBeShifted = r.query.named != 0 && (cells != len(l.names) || repeatsName || l.isInDoubt)
	if r.query.named != 0 && (!fits || cells < l.leastCells) {
		return Broken
	}
	return Data
}

// cellAt reads the cell at row[start], and returns the delimiter after it, or len(row).
func cellAt(row []byte, start int, delimiter byte) (cell Value, end int, isClosed bool) {
	start = skipPadding(row, start, delimiter)
	afterQuotes := start
	if byteAt(row, start) == '"' {
		afterQuotes, isClosed = quotedEnd(row, start)
		if !isClosed {
			return Value{Span: Span{start, len(row)}}, len(row), false
		}
	}
	end = indexOrEnd(row, afterQuotes, delimiter)
	cell.Span = Span{start, end}
	for cell.End > start && row[cell.End-1] == ' ' {
		cell.End--
	}
	if isQuoted := afterQuotes > start && afterQuotes == cell.End; isQuoted {
		cell.Span = Span{start + 1, cell.End - 1}
		cell.escapes = escapesIf(bytes.IndexByte(row[cell.Start:cell.End], '"') >= 0, doubledQuotes)
	}
	return cell, end, true
}

func skipPadding(row []byte, i int, delimiter byte) int {
	for byteAt(row, i) == ' ' && delimiter != ' ' {
		i++
	}
	return i
}

// quotedEnd returns the index after the quote that closes the one at text[open].
func quotedEnd(text []byte, open int) (end int, isClosed bool) {
	end = open
	for byteAt(text, end) == '"' { // a doubled quote closes and opens again
		n := bytes.IndexByte(text[end+1:], '"')
		if n < 0 {
			return len(text), false
		}
		end += n + 2
	}
	return end, true
}

// rowEnd is recordEnd for a table, where a quoted cell may hold line ends.
func (l *Layout) rowEnd(text []byte, start int, isAll bool) (end int, isComplete bool) {
	end, isComplete = l.endOfLine(text, start)
	for i := start; isComplete; {
		n := bytes.IndexByte(text[i:end], '"')
		if n < 0 {
			break
		}
		open := i + n
		if !l.startsCell(text, start, open) {
			i = open + 1
			continue
		}
		reach := min(end+longestCell, len(text))
		closed, isClosed := quotedEnd(text[:reach], open)
		if isClosed && closed <= end {
			i = closed
			continue
		}
		after := skipPadding(text[:reach], closed, l.delimiter)
		if mayGoOn := after == len(text) && !isAll && len(text) < end+longestCell; mayGoOn {
			return len(text), false
		}
		next := byteAt(text[:reach], after)
		endsCell := next == l.delimiter || next == '\r' || next == '\n' || after == len(text) && after < end+longestCell
		if !isClosed || !endsCell { // the quote was a stray one
			break
		}
		i = closed
		end, isComplete = l.endOfLine(text, closed)
	}
	return end, isComplete
}

// startsCell reports whether the quote at text[i] is the first character of a cell of the row at text[row].
func (l *Layout) startsCell(text []byte, row, i int) bool {
	for i > row && text[i-1] == ' ' && l.delimiter != ' ' {
		i--
	}
	return i == row || text[i-1] == l.delimiter || string(text[row:i]) == byteOrderMark
}

// NamedCells yields the index and the span of each cell of the record in hand that has a name in the header.
func (r *Reader) NamedCells(yield func(int, Span) bool) {
	l, row := r.layout, r.text[:r.Body.End]
	hasTabs := bytes.IndexByte(row[r.Body.Start:], '\t') >= 0
	for i, start := 0, r.Body.Start; i < len(l.names) && start <= len(row); i++ {
		cell := Span{Start: start}
		switch {
		case l.format == delimited:
			_, cell.End, _ = cellAt(row, start, l.delimiter)
		case l.format == zeek:
			cell.End = indexOrEnd(row, start, l.delimiter)
		case hasTabs:
			cell.End = indexOrEnd(row, start, '\t')
		default:
			_, cell = w3cWord(row, start)
		}
		if !yield(i, cell) {
			return
		}
		start = cell.End + 1
	}
}

// IsAboveHeader reports whether the record in hand comes before that of its table.
func (r *Reader) IsAboveHeader() bool { return r.offset+int64(r.Start) < r.layout.headerStart }
