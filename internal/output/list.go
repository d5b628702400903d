package output

import (
	"errors"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// List prints the key, perhaps after its count, with no header.
var List = &Spec{
	Name:      "list",
	NamesOnly: true,
	Defaults:  func(scan Scan) []*column.Def { return countFirst(scan, column.Key) },
	Validate:  refuseColumns,
	New: func(c Config) Encoder {
		return &stream{columns: c.Columns, appendRow: appendListRow, takesPlainRows: true}
	},
}

// refuseColumns is the Validate of a format whose columns are fixed.
func refuseColumns(scan Scan) error {
	if scan.ChoosesColumns {
		return errors.New("--columns cannot be used with --list or --format sarif, which have no columns")
	}
	return nil
}

func appendListRow(dst []byte, row *record.Row) []byte {
	for i := range row.Cells {
		dst = append(appendVisibleCell(dst, &row.Cells[i]), '\t')
	}
	dst[len(dst)-1] = '\n'
	return dst
}
