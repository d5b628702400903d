package baseline

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/textfile"
)

// A table is delimited text that starts with its header.
type table struct {
	delimiter rune
	// What stands above the header.
	titleLines, titleSize int
}

const mostTitleLines = 50

// findTable looks for a line that names columns, which may stand below a title.
func findTable(text string) (table, bool) {
	start, titleLines := 0, 0
	for line := range strings.Lines(text) {
		if delimiter, ok := headerDelimiter(line); ok {
			return table{delimiter: delimiter, titleLines: titleLines, titleSize: start}, true
		}
		if titleLines == mostTitleLines {
			break
		}
		start += len(line)
		titleLines++
	}
	return table{}, false
}

// headerDelimiter returns the delimiter with which a line names the most columns, if it is a header.
func headerDelimiter(line string) (delimiter rune, ok bool) {
	// A title may have a word such as "source" or "count", but hardly this one.
	namesHostColumn := strings.Contains(strings.ToLower(line), "normalized")
	most := 0
	for _, candidate := range ",\t;|" {
		cells := strings.FieldsFunc(line, func(r rune) bool { return r == candidate || r == '\n' })
		known := countColumnNames(cells)
		isConvincing := known > 1 || len(cells) == 1 || namesHostColumn
		if isConvincing && known > most {
			most = known
			delimiter = candidate
		}
	}
	return delimiter, most > 0
}

func countColumnNames(cells []string) (count int) {
	for _, cell := range cells {
		if column.Named(columnName(cell)) != nil {
			count++
		}
	}
	return count
}

// read passes addRow each row that is not blank. It passes checkColumns an empty row
// for each header, so that a table without rows has its columns checked too.
func (t table) read(text *source, checkColumns, addRow func(*row) error) error {
	if _, err := text.Discard(t.titleSize); err != nil {
		return err
	}
	reader := t.newReader(text)
	var current header
	var r row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		text.endRow()
		switch {
		case current.fields == nil || current.isRepeatedBy(cells):
			current = newHeader(cells)
			r = current.rowOf(nil)
			err = checkColumns(&r)
		case !current.isBlank(cells):
			r = current.rowOf(cells)
			err = addRow(&r)
		}
		if err != nil {
			line, _ := reader.FieldPos(0)
			return errorAt(t.titleLines+line, err)
		}
	}
}

// newReader is as lenient as a table needs that was edited by hand.
func (t table) newReader(text *source) *csv.Reader {
	reader := csv.NewReader(text.Reader)
	reader.Comma = t.delimiter
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = t.delimiter != '\t' // it would swallow empty cells
	return reader
}

// A header says which field each column of a table holds.
type header struct {
	fields    []field
	added     []int // the columns that domscan does not write
	firstName string
}

func newHeader(cells []string) header {
	h := header{firstName: columnName(cells[0])}
	for i, cell := range cells {
		h.fields = append(h.fields, fieldOf(cell))
		if column.Named(columnName(cell)) == nil {
			h.added = append(h.added, i)
		}
	}
	return h
}

// isRepeatedBy reports whether cells are the header of a second table that was appended.
func (h *header) isRepeatedBy(cells []string) bool {
	return len(cells) == len(h.fields) && h.firstName != "" && columnName(cells[0]) == h.firstName
}

// isBlank reports whether nothing stands under any heading.
func (h *header) isBlank(cells []string) bool {
	headed := cells[:min(len(cells), len(h.fields))]
	return !slices.ContainsFunc(headed, func(cell string) bool { return textfile.Cell(cell) != "" })
}

func (h *header) rowOf(cells []string) (r row) {
	for i, f := range h.fields {
		switch {
		case f == noField:
		case i < len(cells):
			r.set(f, textfile.Cell(cells[i]))
		default:
			r.set(f, "")
		}
	}
	for _, i := range h.added {
		if i < len(cells) && textfile.Cell(cells[i]) != "" {
			r.comment = cmp.Or(r.comment, "#") + " " + strings.Join(strings.Fields(cells[i]), " ")
		}
	}
	return r
}
