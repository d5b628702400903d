package output

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// JSONLines has an object for each row.
var JSONLines = &Spec{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson"}, Defaults: usualColumns, New: newJSONLines}

// jsonKeys holds what comes before each column's value.
type jsonKeys []string

func newJSONKeys(columns []*column.Def, beforeFirst string) (keys jsonKeys) {
	before := beforeFirst
	for _, def := range columns {
		keys = append(keys, before+string(appendJSONString(nil, def.Name))+":")
		before = ","
	}
	return keys
}

func newJSONLines(c Config) Encoder {
	return &stream{columns: c.Columns, appendRow: newJSONKeys(c.Columns, "{").appendRow}
}

// JSONObject returns one row as JSON Lines has it, without the line's end.
func JSONObject(columns []*column.Def, cells []record.Cell) []byte {
	return append(newJSONKeys(columns, "{").appendMembers(nil, cells), '}')
}

func (keys jsonKeys) appendRow(dst []byte, row *record.Row) []byte {
	return append(keys.appendMembers(dst, row.Cells), "}\n"...)
}

func (keys jsonKeys) appendMembers(dst []byte, cells []record.Cell) []byte {
	for i, key := range keys {
		dst = append(dst, key...)
		switch cell := &cells[i]; {
		case cell.IsNumber:
			dst = strconv.AppendInt(dst, cell.Number, 10)
		case cell.Text == "":
			dst = append(dst, "null"...)
		case cell.Verbatim:
			dst = append(append(append(dst, '"'), cell.Text...), '"')
		default:
			dst = appendJSONString(dst, cell.Text)
		}
	}
	return dst
}

var jsonOrdinary = printableBut(`"\`)

// appendJSONString also escapes what a terminal would obey, which reads back the same.
func appendJSONString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	start := len(dst)
	dst = append(dst, text...)
	if jsonOrdinary.HasAll(dst[start:]) {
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
