package output

import (
	"bufio"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// NewAppender returns the Encoder of --append. Its rows have a Copy, and it writes that with the columns added.
func NewAppender(c Config) Encoder { return &appender{config: c, members: newJSONKeys(c.Columns, ",")} }

type appender struct {
	config  Config
	members jsonKeys
}

func (a *appender) Columns() []*column.Def { return a.config.Columns }

func (*appender) Begin(*bufio.Writer) {}

func (*appender) End(*bufio.Writer, *record.Totals) {}

func (*appender) Size() int64 { return 0 }

func (a *appender) NewBlock() Block {
	rows := &appendedRows{appender: a}
	return &streamBlock{stream: &stream{appendRow: rows.appendRow}}
}

// appendedRows encodes the rows of one Block.
type appendedRows struct {
	appender *appender
	table    *delimited // for the last delimiter, since each input has its own
}

func (r *appendedRows) appendRow(dst []byte, row *record.Row) []byte {
	c := row.Copy
	dst = r.appendCopied(dst, c.Head)
	switch {
	case c.Gets == record.GetsNothing:
	case c.Delimiter == 0:
		afterHead := len(dst)
		dst = r.appender.members.appendMembers(dst, row.Cells)
		if hadNoMember := strings.HasSuffix(c.Head, "{"); hadNoMember {
			dst = append(dst[:afterHead], dst[afterHead+len(","):]...)
		}
	default:
		dst = r.appendCells(dst, row)
	}
	dst = append(dst, c.Tail...)
	if endsLine := strings.HasSuffix(c.Tail, "\n") || strings.HasSuffix(c.Tail, "\r"); !endsLine {
		dst = append(dst, '\n')
	}
	return dst
}

func (r *appendedRows) appendCopied(dst []byte, text string) []byte {
	if !r.appender.config.Terminal {
		return append(dst, text...)
	}
	for part := range strings.SplitAfterSeq(text, "\t") {
		cell := strings.TrimSuffix(part, "\t")
		dst = append(AppendVisible(dst, cell), part[len(cell):]...)
	}
	return dst
}

func (r *appendedRows) appendCells(dst []byte, row *record.Row) []byte {
	c, config := row.Copy, r.appender.config
	if r.table == nil || r.table.delimiter != c.Delimiter {
		r.table = newDelimited(config, c.Delimiter)
	}
	for range 1 + c.MissingCells {
		dst = append(dst, c.Delimiter)
	}
	cells := row.Cells
	if c.Gets == record.GetsNames {
		cells = namesAsCells(config.Columns)
	}
	dst = r.table.appendCells(dst, cells)
	return dst[:len(dst)-1]
}
