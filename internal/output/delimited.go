package output

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// CSV is as RFC 4180 has it, but with LF.
var CSV = &Spec{
	Name: "csv", Note: "default elsewhere", Extensions: []string{".csv"}, Defaults: usualColumns,
	New: func(c Config) Encoder { return newDelimitedStream(c, ',') },
}

// tsvSpec quotes as CSV does, but leaves a quote within a cell alone, as most readers of TSV expect.
var tsvSpec = &Spec{
	Name: "tsv", Extensions: []string{".tsv"}, Defaults: usualColumns,
	New: func(c Config) Encoder { return newDelimitedStream(c, '\t') },
}

type delimited struct {
	delimiter byte
	terminal  bool
	quotable  string    // a cell that holds one of these bytes is quoted
	ordinary  *simd.Set // a cell of only these bytes is copied
}

func newDelimited(c Config, delimiter byte) *delimited {
	d := &delimited{
		delimiter: delimiter,
		terminal:  c.Terminal,
		quotable:  string(delimiter) + "\r\n",
		ordinary:  printableBut(`"` + string(delimiter)),
	}
	if delimiter != '\t' {
		d.quotable += `"`
	}
	return d
}

func newDelimitedStream(c Config, delimiter byte) Encoder {
	d := newDelimited(c, delimiter)
	header := d.appendRow(nil, &record.Row{Cells: namesAsCells(c.Columns)})
	return &stream{columns: c.Columns, header: string(header), appendRow: d.appendRow, takesPlainRows: areUsual(c.Columns, c.Counts), delimited: d}
}

func namesAsCells(columns []*column.Def) []record.Cell {
	cells := make([]record.Cell, len(columns))
	for i, def := range columns {
		cells[i].Text = def.Name
	}
	return cells
}

func (d *delimited) appendRow(dst []byte, row *record.Row) []byte {
	if len(row.Cells) == 1 && row.Cells[0].IsEmpty() { // readers would skip a blank line
		return append(dst, "\"\"\n"...)
	}
	dst = d.appendCells(dst, row.Cells)
	dst[len(dst)-1] = '\n'
	return dst
}

// appendCells puts the delimiter after each.
func (d *delimited) appendCells(dst []byte, cells []record.Cell) []byte {
	for i := range cells {
		switch cell := &cells[i]; {
		case cell.IsNumber:
			dst = strconv.AppendInt(dst, cell.Number, 10)
		case cell.Text == "":
		case cell.Verbatim:
			dst = append(dst, cell.Text...)
		default:
			dst = d.appendText(dst, cell.Text)
		}
		dst = append(dst, d.delimiter)
	}
	return dst
}

// isFormula reports whether a spreadsheet may run a cell. Some pass over a leading tab or CR.
func isFormula(text string) bool {
	switch text[0] {
	case '=', '+', '-', '@', '\t', '\r':
		return true
	}
	return false
}

func (d *delimited) appendText(dst []byte, text string) []byte {
	// The text is checked after the copy, where there is room to read past its end.
	copied := append(dst, text...) //nolint:gocritic // dst is kept, in case the copy will not do
	if !isFormula(text) && d.ordinary.HasAll(copied[len(dst):]) {
		return copied
	}
	return d.appendEscaped(copied[:len(dst)], text)
}

func (d *delimited) appendEscaped(dst []byte, text string) []byte {
	if d.terminal {
		text = visible(text)
	}
	quoted := text[0] == '"' || strings.ContainsAny(text, d.quotable)
	if quoted {
		dst = append(dst, '"')
	}
	if isFormula(text) {
		dst = append(dst, '\'')
	}
	for _, r := range text { // an invalid byte becomes U+FFFD
		if r == '"' && quoted {
			dst = append(dst, '"')
		}
		dst = utf8.AppendRune(dst, r)
	}
	if quoted {
		dst = append(dst, '"')
	}
	return dst
}
