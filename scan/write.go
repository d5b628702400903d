package scan

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/source"
	"github.com/domscan/domscan/internal/version"
)

// Output says how [Scanner.Write] prints the table.
type Output struct {
	// Format is csv (the default), tsv, jsonl, table, html, sarif, or list, which
	// prints only the keys.
	Format string
	// Columns are the names of the columns. If the first starts with "+", they are
	// added to the default ones.
	Columns []string

	// Terminal escapes control and bidirectional characters.
	Terminal bool
	// Width, if not 0, is the width that a table must fit, and Color colours it.
	Width int
	Color bool

	// OnError, if set, is told of each failed input when its turn comes.
	OnError func(*InputError)
	// OnProgress, if set, is told now and then how many bytes of the inputs, as
	// they are stored, have been read.
	OnProgress func(read int64)
}

// A Summary sums up a scan.
type Summary struct {
	// Inputs are the texts that were scanned, in order.
	Inputs []Input
	// Bytes is their size, after decompression.
	Bytes int64
	// Rows is the number of rows that were printed. Under a gate, each is a failure.
	Rows int64
	// Statuses and Reasons count every occurrence that the filters and gates kept,
	// printed or not. Reasons is by reason code.
	Statuses map[Status]int64
	Reasons  map[string]int64
	// Errors are the inputs that could not be scanned in full.
	Errors []*InputError
}

// An Input is one text: a file, or a member of an archive.
type Input struct {
	Source string
	// Bytes and Lines are what was scanned of it. Lines counts LFs.
	Bytes, Lines int64
}

// Write scans as [Scanner.Files] does and prints the table to w. It is much faster
// than printing Records, because the workers format the rows.
//
// Failed inputs are in the Summary. The error is for what ends the whole scan.
func (s *Scanner) Write(ctx context.Context, w io.Writer, out Output, paths ...string) (Summary, error) {
	format, err := s.newFormat(&out)
	if err != nil {
		return Summary{}, err
	}
	buffer, lastFlush := bufio.NewWriterSize(w, 64<<10), time.Now()
	format.Begin(buffer)
	summary, err := s.run(ctx, func(src *source.Source) iter.Seq[source.Unit] { return src.Paths(paths) }, consumer{
		wanted: format.Needs(),
		shown:  s.statusesShown(s.redact || out.Format == "list"),
		render: func(b *batch, row *record.Row) { b.rendered = format.AppendRow(withRoom(b.rendered, rowRoom), row) },
		emit: func(b *batch) (err error) {
			format.Write(buffer, b.rendered, b.live)
			if _, err = buffer.Write(nil); b.live || b.inputErr != nil || time.Since(lastFlush) > 100*time.Millisecond {
				err, lastFlush = buffer.Flush(), time.Now()
			}
			if b.inputErr != nil && out.OnError != nil {
				out.OnError(b.inputErr)
			}
			if out.OnProgress != nil {
				out.OnProgress(b.read)
			}
			return err
		},
	})
	format.End(buffer, s.totals(&summary, err))
	return summary, cmp.Or(err, buffer.Flush())
}

func (s *Scanner) totals(summary *Summary, failure error) *record.Totals {
	t := &record.Totals{Inputs: len(summary.Inputs), Bytes: summary.Bytes, Rows: summary.Rows}
	for _, n := range summary.Statuses {
		t.Candidates += n
	}
	for _, err := range summary.Errors {
		if s.redact {
			err = &InputError{"an input", err.Offset, err.Row, err.Err}
		}
		t.Errors = append(t.Errors, err.Error())
	}
	if failure != nil {
		t.Errors = append(t.Errors, failure.Error())
	}
	return t
}

func (s *Scanner) newFormat(out *Output) (output.Format, error) {
	name := cmp.Or(out.Format, "csv")
	if _, err := indexOf("--format", name, slices.Sorted(maps.Keys(output.Formats))); err != nil {
		return nil, err
	}
	switch {
	case name == "sarif" && !s.rules.Gated():
		return nil, errors.New("--format sarif reports a gate's failures, so it needs --deny, --allow or --baseline")
	case (name == "list" || name == "sarif") && len(out.Columns) > 0:
		return nil, errors.New("--columns cannot be used with --list or --format sarif, which have no columns")
	}
	columns, err := s.columns(name, out.Columns)
	if err != nil {
		return nil, err
	}
	return output.Formats[name](output.Config{
		Columns: columns, Terminal: out.Terminal, Width: out.Width, Color: out.Color, Version: version.String(),
	}), nil
}

func (s *Scanner) columns(format string, names []string) (columns []record.Column, err error) {
	if len(names) == 0 || strings.HasPrefix(names[0], "+") {
		columns = s.defaultColumns(format)
	}
	for _, name := range names {
		i, err := indexOf("--columns", strings.TrimPrefix(name, "+"), record.ColumnNames[:])
		if err != nil {
			return nil, err
		}
		if !slices.Contains(columns, record.Column(i)) {
			columns = append(columns, record.Column(i))
		}
	}
	return columns, nil
}

func (s *Scanner) defaultColumns(format string) (columns []record.Column) {
	switch format {
	case "list":
		columns = []record.Column{record.Key}
	case "table":
		columns = output.TableColumns(s.rules.Key, s.count, s.rules.Deny != nil)
	default:
		for c := range record.DefaultColumns {
			columns = append(columns, record.Column(c))
		}
		if s.count {
			columns = append(columns, record.Count)
		}
		return columns
	}
	if s.count {
		columns = slices.Insert(columns, 0, record.Count)
	}
	return columns
}
