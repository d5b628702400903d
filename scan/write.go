package scan

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/version"
)

// Output says how [Scanner.Write] prints the table.
type Output struct {
	// Format is csv (the default), tsv, jsonl, table, html, sarif, or list, which
	// prints only the keys.
	Format string
	// Columns are the names of the columns. If the first starts with "+", they are
	// added to the default ones. A field's has a dot before it: ".src_ip".
	Columns []string
	// Append, if set, copies each CSV, TSV or JSON Lines record and adds these columns for
	// its one scanned field. It takes the place of Format and Columns.
	Append []string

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
	// OnFirstRow, if set, is called before the first row is written. A gate has then failed.
	OnFirstRow func()
}

// Write scans as [Scanner.Files] does and prints the table to w. It is much faster
// than printing Records, because the workers format the rows.
//
// Failed inputs are in the Summary. The error is for what ends the whole scan, such as a failed write.
// A gate has passed only if there is no row, no failed input and no error.
func (s *Scanner) Write(ctx context.Context, w io.Writer, out Output, paths ...string) (Summary, error) {
	planOutput := s.planTable
	if len(out.Append) > 0 {
		planOutput = s.planAppend
	}
	plan, encoder, err := planOutput(&out)
	if err != nil {
		return Summary{}, err
	}
	sink := &writeSink{out: &out, encoder: encoder, w: bufio.NewWriterSize(w, writeBuffer), lastFlush: time.Now()}

	encoder.Begin(sink.w)
	summary, err := run(ctx, plan, engine.Paths(paths), sink)
	encoder.End(sink.w, s.totals(&summary, err))
	err = cmp.Or(err, sink.w.Flush())
	s.tellWarnings(&summary, err)
	return summary, err
}

func (s *Scanner) planTable(out *Output) (*engine.Plan, output.Encoder, error) {
	name := cmp.Or(out.Format, output.CSV.Name)
	format := output.Named(name)
	if format == nil {
		return nil, nil, notOneOf("--format", name, slices.Sorted(slices.Values(output.Names(output.Specs))))
	}
	columns, err := s.columnsOf(format, out.Columns)
	if err != nil {
		return nil, nil, err
	}
	encoder := format.New(output.Config{Columns: columns, Terminal: out.Terminal, Width: out.Width, Color: out.Color, Version: version.String()})
	plan, err := s.planFor(encoder.Columns(), format.NamesOnly)
	return plan, encoder, err
}

// columnsOf checks that a format suits the scan, and returns the columns that names choose in it.
func (s *Scanner) columnsOf(format *output.Spec, names []string) ([]*column.Def, error) {
	rules := &s.plan.Rules
	scan := output.Scan{
		Key: rules.Key, Counts: s.plan.Collect == engine.CollectCounts,
		Gated: rules.Gated(), Denies: rules.Deny != nil, ChoosesColumns: len(names) > 0,
	}
	if format.Validate != nil {
		if err := format.Validate(scan); err != nil {
			return nil, err
		}
	}
	var columns []*column.Def
	if len(names) == 0 || strings.HasPrefix(names[0], "+") {
		columns = format.Defaults(scan)
		for _, def := range s.byColumns {
			columns = withColumn(columns, def)
		}
	}
	return withNamedColumns(columns, "--columns", names)
}

func withNamedColumns(columns []*column.Def, flag string, names []string) ([]*column.Def, error) {
	for _, name := range names {
		name = strings.TrimPrefix(name, "+")
		def := column.Named(name)
		if def == nil {
			return nil, notOneOf(flag, name, column.Names(column.All))
		}
		columns = withColumn(columns, def)
	}
	return columns, nil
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
	if s.redact || s.plan.Rules.Gated() {
		for i, message := range t.Errors {
			t.Errors[i] = secret.MaskURLs(message)
		}
	}
	return t
}

const (
	writeBuffer = 64 << 10
	// flushInterval is the longest that a busy scan keeps rows in the buffer.
	flushInterval = 100 * time.Millisecond
)

// A writeSink is the engine.Sink of Write.
type writeSink struct {
	out       *Output
	encoder   output.Encoder
	w         *bufio.Writer
	lastFlush time.Time
	hasRows   bool
}

func (s *writeSink) NewBuffer() engine.Buffer {
	return &encodedRows{Block: s.encoder.NewBlock(), sink: s}
}

func (s *writeSink) Size() int64 { return output.SizeOf(s.encoder) }

type encodedRows struct {
	output.Block
	sink    *writeSink
	hasRows bool
}

func (r *encodedRows) Add(row *record.Row) {
	r.hasRows = true
	r.Block.Add(row)
}

func (r *encodedRows) Emit(progress engine.Progress) error {
	s := r.sink
	if r.hasRows && !s.hasRows && s.out.OnFirstRow != nil {
		s.out.OnFirstRow()
	}
	s.hasRows = s.hasRows || r.hasRows
	r.Write(s.w, progress.Live)
	_, err := s.w.Write(nil) // which returns the first error so far
	if progress.Live || progress.Failure != nil || time.Since(s.lastFlush) > flushInterval {
		err = s.w.Flush()
		s.lastFlush = time.Now()
	}
	if progress.Failure != nil && s.out.OnError != nil {
		s.out.OnError((*InputError)(progress.Failure))
	}
	if s.out.OnProgress != nil {
		s.out.OnProgress(progress.BytesRead)
	}
	return err
}
