// Package output writes rows in each format.
package output

import (
	"bufio"

	"github.com/domscan/domscan/internal/record"
)

// A Format writes one table. Rows are rendered by many workers at once, and the
// results are then written in order by one.
//
// Writing methods return no error, because a bufio.Writer keeps its first one.
type Format interface {
	// Needs returns the cells that AppendRow reads.
	Needs() record.Columns
	// AppendRow renders a row. It must not change the Format.
	AppendRow(dst []byte, row *record.Row) []byte

	Begin(w *bufio.Writer)
	// Write takes the rendering of some whole rows. live says that no more may come for a while.
	Write(w *bufio.Writer, rows []byte, live bool)
	End(w *bufio.Writer, totals *record.Totals)
}

// Config is what every Format is made from.
type Config struct {
	Columns  []record.Column
	Terminal bool // escape whatever a terminal would obey
	Width    int  // of the terminal; 0 is unlimited
	Color    bool
	Version  string
}

// Formats makes a Format by its name.
var Formats = map[string]func(Config) Format{
	"table": newTable,
	"csv":   func(c Config) Format { return newDelimited(c, ',') },
	"tsv":   func(c Config) Format { return newDelimited(c, '\t') },
	"jsonl": newJSONLines,
	"html":  newHTML,
	"sarif": newSARIF,
	"list":  func(c Config) Format { return list{streamed{c}} },
}

// streamed is the part of a Format whose rows go out as they were rendered.
type streamed struct{ Config }

func (s streamed) Needs() record.Columns { return record.SetOf(s.Columns...) }

func (streamed) Begin(*bufio.Writer) {}

func (streamed) Write(w *bufio.Writer, rows []byte, _ bool) { _, _ = w.Write(rows) }

func (streamed) End(*bufio.Writer, *record.Totals) {}

func write(w *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text)
	}
}
