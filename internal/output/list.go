package output

import "github.com/domscan/domscan/internal/record"

// list prints the key, perhaps after its count, with no header.
type list struct{ streamed }

func (l list) AppendRow(dst []byte, row *record.Row) []byte {
	return appendVisibleCells(dst, row, l.Columns)
}
