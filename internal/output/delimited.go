package output

import (
	"bufio"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// delimited is CSV as RFC 4180 has it, but with LF, and TSV with the same quoting.
type delimited struct {
	streamed
	delimiter byte
	ordinary  *simd.Set
}

func newDelimited(c Config, delimiter byte) Format {
	return &delimited{streamed{c}, delimiter, printableBut(`"` + string(delimiter))}
}

func (d *delimited) Begin(w *bufio.Writer) {
	names := make([]string, len(d.Columns))
	for i, c := range d.Columns {
		names[i] = record.ColumnNames[c]
	}
	write(w, strings.Join(names, string(d.delimiter)), "\n")
}

func (d *delimited) AppendRow(dst []byte, row *record.Row) []byte {
	start := len(dst)
	for _, c := range d.Columns {
		switch cell := &row.Cells[c]; {
		case cell.IsNumber:
			dst = strconv.AppendInt(dst, cell.Number, 10)
		case cell.Text == "":
		default: // it is checked after the copy, where there is room to read past its end
			n := len(dst)
			if dst = append(dst, cell.Text...); !cell.Verbatim && (isFormula(cell.Text) || !d.ordinary.HasAll(dst[n:])) {
				dst = d.appendText(dst[:n], cell.Text)
			}
		}
		dst = append(dst, d.delimiter)
	}
	if len(dst) == start+1 { // readers would skip a blank line
		return append(dst[:start], "\"\"\n"...)
	}
	dst[len(dst)-1] = '\n'
	return dst
}

func isFormula(text string) bool {
	return text[0] == '=' || text[0] == '+' || text[0] == '-' || text[0] == '@'
}

func (d *delimited) appendText(dst []byte, text string) []byte {
	if d.Terminal {
		text = string(AppendVisible(nil, text))
	}
	quoted := strings.IndexByte(text, d.delimiter) >= 0 || strings.ContainsAny(text, "\r\n") ||
		text[0] == '"' || d.delimiter == ',' && strings.Contains(text, `"`)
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
