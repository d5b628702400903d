package office

import (
	"bytes"
	"encoding/xml"
	"strconv"
	"strings"
)

// A sheet becomes a table with tabs between its cells, each row on the line of its number.

// These are the limits of Excel.
const mostRows, mostColumns = 1 << 20, 1 << 14

// A sheetWriter places the cells of the sheet in hand.
type sheetWriter struct {
	out *spool // nil outside a sheet

	row, column   int // of the next cell, from 0
	rows, columns int // those that out has begun
	cells         []byte
	rowRepeats    int
	cellRepeats   int
	cellDepth     int  // of the cell in hand, or 0
	isShared      bool // its value is the number of a string
}

// startInSheet reports whether an element is a sheet, a row or a cell.
func (w *walker) startInSheet(e *xml.StartElement) bool {
	s, d := &w.sheet, w.document
	switch name := e.Name.Local; {
	case len(w.open) == 1 && (name == "worksheet" || name == "macrosheet"):
		*s = sheetWriter{out: &d.workbook.rows}
		w.sections = nil
		d.workbook.startSheet(w.part)
	case name == "table" && w.parent() == "spreadsheet":
		*s = sheetWriter{out: &d.texts}
		w.sections = append(w.sections, section{oneLine.Replace(attribute(e, "name")), d.texts.size})
	case name == "sheet" && w.parent() == "sheets":
		d.workbook.noteName(attribute(e, "id"), oneLine.Replace(attribute(e, "name")))
	case s.out == nil || s.cellDepth > 0:
		return false
	case name == "row", name == "table-row":
		if number, err := strconv.Atoi(attribute(e, "r")); err == nil {
			s.row = max(s.row, min(number, mostRows)-1)
		}
		s.column, s.rowRepeats = 0, repeats(e, "number-rows-repeated")
	case name == "c", name == "table-cell", name == "covered-table-cell":
		s.column = max(s.column, columnOf(attribute(e, "r")))
		s.cellDepth, s.cellRepeats, s.isShared = len(w.open), repeats(e, "number-columns-repeated"), attribute(e, "t") == "s"
		w.openLine(false)
	default:
		return false
	}
	return true
}

func (w *walker) endInSheet(name string) {
	switch s := &w.sheet; {
	case s.out == nil || s.cellDepth > 0:
	case name == "row", name == "table-row":
		s.endRow()
	case name == "table" && w.parent() == "spreadsheet":
		w.endSheet()
	}
}

func (w *walker) endSheet() {
	if w.sheet.out != nil {
		w.sheet.endRow()
	}
	w.sheet = sheetWriter{}
}

func repeats(e *xml.StartElement, name string) int {
	count, _ := strconv.Atoi(attribute(e, name)) // without one, it stands once
	return min(max(count, 1), mostRows)
}

// columnOf returns that of a cell such as AB7, from 0.
func columnOf(cell string) (column int) {
	for _, letter := range strings.TrimRight(cell, "0123456789") {
		column = min(26*column+int(letter-'A')+1, mostColumns)
	}
	return column - 1
}

// mostRepeats of a cell or a row are written. More would let a small file stand for a vast one.
const mostRepeats = 100

func (s *sheetWriter) addCell(text []byte) {
	text = bytes.TrimSpace(text)
	if bytes.HasPrefix(text, []byte(`"`)) { // which would be taken for CSV's quoting
		text = []byte(`"` + strings.ReplaceAll(string(text), `"`, `""`) + `"`)
	}
	for i := 0; i < min(s.cellRepeats, mostRepeats) && len(text) > 0; i++ {
		for ; s.columns < min(s.column+i, mostColumns); s.columns++ {
			s.cells = append(s.cells, '\t')
		}
		if s.columns == mostColumns {
			s.cells = append(s.cells, ' ')
		}
		s.cells = append(s.cells, text...)
	}
	s.column += s.cellRepeats
	s.cellDepth, s.isShared = 0, false
}

func (s *sheetWriter) endRow() {
	for i := 0; i < min(max(s.rowRepeats, 1), mostRepeats) && len(s.cells) > 0; i++ {
		s.out.write(bytes.Repeat([]byte("\n"), max(min(s.row+i, mostRows)-s.rows, 0)))
		s.out.write(append(s.cells, '\n'))
		s.rows = max(s.rows, s.row+i) + 1
	}
	s.row += s.rowRepeats
	s.cells, s.columns, s.rowRepeats = s.cells[:0], 0, 0
}

// addBelow writes what is in no cell, such as the page's header, on a line after the rows so far.
func (s *sheetWriter) addBelow(text []byte) {
	s.out.write(append(text, '\n'))
	s.rows++
}

// withoutHeaderCodes takes those such as &L, &"Arial,Bold", &12 and &K00FF00 out of a page's header or footer.
func withoutHeaderCodes(text string) string {
	var plain strings.Builder
	for {
		before, code, hasCode := strings.Cut(text, "&")
		plain.WriteString(before)
		switch {
		case !hasCode || code == "":
			return plain.String()
		case code[0] == '&':
			plain.WriteByte('&')
			text = code[1:]
		case code[0] == '"':
			_, text, _ = strings.Cut(code[1:], `"`)
		case code[0] == 'K':
			text = code[min(len("K00FF00"), len(code)):]
		case strings.IndexByte("BIUESXYOH", code[0]) >= 0: // a style, such as bold
			text = code[1:]
		case '0' <= code[0] && code[0] <= '9':
			text = strings.TrimLeft(code, "0123456789")
		default:
			plain.WriteByte(' ')
			text = code[1:]
		}
	}
}
