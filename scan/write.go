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
	// Baseline gets the new baseline under Options.UpdateBaseline, unless an input or the scan fails.
	Baseline io.Writer
	// Flags are shown in the header of an HTML page, to say how it was made.
	Flags []string
	// ForCluster adds the columns that [Scanner.ClusterPlan] describes.
	ForCluster bool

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
// A gate has passed if [Summary.Passed] says so.
func (s *Scanner) Write(ctx context.Context, w io.Writer, out Output, paths ...string) (Summary, error) {
	return s.write(ctx, w, &out, pathsSource(paths))
}

// WriteReader is [Scanner.Write] for one stream, which it reads as [Scanner.Reader] does.
func (s *Scanner) WriteReader(ctx context.Context, w io.Writer, out Output, name string, r io.Reader) (Summary, error) {
	return s.write(ctx, w, &out, readerSource(name, r))
}

// A writePlan is a plan with the way in which its rows are printed.
type writePlan struct {
	*engine.Plan
	encoder output.Encoder
	// finish, if set, runs after the encoder has ended. failure is what ended the scan, if anything.
	finish func(w *bufio.Writer, summary *Summary, failure error) error
}

func (s *Scanner) write(ctx context.Context, w io.Writer, out *Output, from source) (Summary, error) {
	plan, err := s.planOutput(out)
	if err != nil {
		return Summary{}, err
	}
	sink := &writeSink{out: out, encoder: plan.encoder, w: bufio.NewWriterSize(w, writeBuffer), lastFlush: time.Now()}

	plan.encoder.Begin(sink.w)
	result, err := from.run(ctx, plan.Plan, sink)
	err = s.explain(&result, err)
	summary := summaryOf(&result)
	plan.encoder.End(sink.w, s.totals(&summary, from.names, err))
	if plan.finish != nil {
		err = cmp.Or(err, plan.finish(sink.w, &summary, err))
	}
	err = cmp.Or(err, sink.w.Flush())
	s.tellWarnings(&result, err)
	summary.Passed = s.passes(&summary, err)
	return summary, err
}

func (s *Scanner) planOutput(out *Output) (*writePlan, error) {
	switch {
	case s.stored != nil:
		return s.planUpdate(out)
	case len(out.Append) > 0:
		return s.planAppend(out)
	}
	return s.planTable(out)
}

func (s *Scanner) planTable(out *Output) (*writePlan, error) {
	name := cmp.Or(out.Format, output.CSV.Name)
	format := output.Named(name)
	if format == nil {
		return nil, notOneOf("--format", name, slices.Sorted(slices.Values(output.Names(output.Specs))))
	}
	columns, err := s.columnsOf(format, out.Columns)
	if err == nil && out.ForCluster {
		columns, err = s.withClusterColumns(columns)
	}
	if err != nil {
		return nil, err
	}
	encoder := format.New(output.Config{
		Columns: columns, ListsColumns: !addsToDefaults(out.Columns), Counts: s.plan.Collect == engine.CollectCounts,
		Terminal: out.Terminal, Width: out.Width, Color: out.Color,
		Version: version.String(), SuffixList: s.plan.Rules.List.Version(), Flags: out.Flags, Warn: s.warn,
	})
	plan, err := s.planFor(encoder.Columns(), format.NamesOnly)
	plan.HasPlainRows = plan.AllowsPlainRows() && output.TakesPlainRows(encoder)
	return &writePlan{Plan: plan, encoder: encoder}, err
}

func addsToDefaults(names []string) bool { return len(names) == 0 || strings.HasPrefix(names[0], "+") }

// columnsOf checks that a format suits the scan, and returns the columns that names choose in it.
func (s *Scanner) columnsOf(format *output.Spec, names []string) ([]*column.Def, error) {
	rules := &s.plan.Rules
	scan := output.Scan{
		Key: rules.Key, Counts: s.plan.Collect == engine.CollectCounts,
		Gated: rules.Gated(), Denies: rules.Deny != nil, ChoosesColumns: len(names) > 0,
		DeniesByList: rules.Deny.HasFiles(), HasLikes: rules.Deny.HasLikes() || rules.Match.HasLikes(),
		HasTimes: s.hasTimeOptions,
	}
	if format.Validate != nil {
		if err := format.Validate(scan); err != nil {
			return nil, err
		}
	}
	var columns []*column.Def
	if addsToDefaults(names) {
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

func (s *Scanner) totals(summary *Summary, paths []string, failure error) *record.Totals {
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
	if !s.redact {
		t.Paths = slices.Clone(paths)
	}
	if s.masking(s.plan.Rules.Gated()) != column.MaskNothing {
		maskAll(t.Errors, secret.MaskMessage)
		maskAll(t.Paths, secret.MaskName)
	}
	return t
}

func maskAll(texts []string, mask func(string) string) {
	for i, text := range texts {
		texts[i] = mask(text)
	}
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
	rows := &encodedRows{Block: s.encoder.NewBlock(), sink: s}
	rows.plain, _ = rows.Block.(output.PlainBlock)
	return rows
}

func (s *writeSink) Size() int64 { return s.encoder.Size() }

type encodedRows struct {
	output.Block
	plain   output.PlainBlock // the same, if it is one
	sink    *writeSink
	hasRows bool
}

func (r *encodedRows) Add(row *record.Row) {
	r.hasRows = true
	r.Block.Add(row)
}

func (r *encodedRows) AddPlain(row *record.PlainRow) {
	r.hasRows = true
	r.plain.AddPlain(row)
}

func (r *encodedRows) Emit(progress engine.Progress) error {
	s := r.sink
	if r.hasRows && !s.hasRows && s.out.OnFirstRow != nil {
		s.out.OnFirstRow()
	}
	s.hasRows = s.hasRows || r.hasRows
	r.Write(s.w, progress.Live)
	_, err := s.w.Write(nil) // which returns the first error so far
	if progress.Live || len(progress.Failures) > 0 || time.Since(s.lastFlush) > flushInterval {
		err = s.w.Flush()
		s.lastFlush = time.Now()
	}
	if s.out.OnError != nil {
		for _, failure := range progress.Failures {
			s.out.OnError((*InputError)(failure))
		}
	}
	if s.out.OnProgress != nil {
		s.out.OnProgress(progress.BytesRead)
	}
	return err
}
