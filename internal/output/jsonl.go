package output

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

type jsonLines struct {
	streamed
	keys []string
}

func newJSONLines(c Config) Format {
	j := &jsonLines{streamed: streamed{c}}
	before := `{"`
	for _, column := range c.Columns {
		j.keys, before = append(j.keys, before+record.ColumnNames[column]+`":`), `,"`
	}
	return j
}

func (j *jsonLines) AppendRow(dst []byte, row *record.Row) []byte {
	for i, c := range j.Columns {
		switch dst = append(dst, j.keys[i]...); {
		case row.Cells[c].IsNumber:
			dst = strconv.AppendInt(dst, row.Cells[c].Number, 10)
		case row.Cells[c].Text == "":
			dst = append(dst, "null"...)
		default:
			dst = appendJSONString(dst, row.Cells[c].Text, row.Cells[c].Verbatim)
		}
	}
	return append(dst, "}\n"...)
}

var jsonOrdinary = printableBut(`"\`)

// appendJSONString also escapes what a terminal would obey, which reads back the same.
func appendJSONString(dst []byte, text string, verbatim bool) []byte {
	dst = append(dst, '"')
	start := len(dst)
	if dst = append(dst, text...); verbatim || jsonOrdinary.HasAll(dst[start:]) {
		return append(dst, '"')
	}
	dst = dst[:start]
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case isUnsafe(r):
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}
