// Package scan finds the hosts in text and gives them as a deduplicated table.
//
// Inputs are scanned by all cores, yet the result is always the same: rows come in
// source order, and the first occurrence of a key is the one with the lowest position.
// The package never uses the network.
package scan

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/record"
)

// A Scanner holds checked Options. It is safe for concurrent use, and each call
// deduplicates on its own.
type Scanner struct {
	// plan lacks what depends on the output; see planFor.
	plan      engine.Plan
	statuses  record.Set[record.Status]
	redact    bool
	query     *fields.Query // it lacks what the columns need
	byColumns []*column.Def
	layout    recordLayout
	warn      func(error)
}

// ErrNothingScanned ends a scan with a gate that met no text, since passing it would prove nothing.
var ErrNothingScanned = errors.New("there was nothing to scan, so the gate cannot pass")

// Files scans files, folders and archives; "-" is standard input.
//
// An [*InputError] is one input's failure, and the loop may go on. Any other error
// is the last thing yielded. Leaving the loop stops the scan.
func (s *Scanner) Files(ctx context.Context, paths ...string) iter.Seq2[Record, error] {
	return s.records(ctx, engine.Paths(paths))
}

// Reader is [Scanner.Files] for one stream, which may be compressed or an archive.
// name is the Source of its rows.
//
// Stopping the scan does not wait for a call to r.Read that is blocked. Close r to end that.
func (s *Scanner) Reader(ctx context.Context, name string, r io.Reader) iter.Seq2[Record, error] {
	return s.records(ctx, engine.Stream(name, r))
}

func (s *Scanner) records(ctx context.Context, inputs engine.Inputs) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		plan, err := s.planFor(s.layout.columns, false)
		if err == nil {
			var summary Summary
			summary, err = run(ctx, plan, inputs, &recordSink{&s.layout, yield})
			s.tellWarnings(&summary, err)
		}
		if err != nil && !errors.Is(err, errLeftLoop) {
			yield(Record{}, err)
		}
	}
}

// tellWarnings is for a scan that has come to its end. A missing field says more than the warnings that it causes.
func (s *Scanner) tellWarnings(summary *Summary, err error) {
	if s.warn == nil || err != nil && !errors.Is(err, ErrNothingScanned) {
		return
	}
	for _, warning := range summary.Warnings {
		s.warn(warning)
	}
	if len(summary.PassedOver) > 0 {
		s.warn(summary.passedOverWarning())
	}
}

func run(ctx context.Context, plan *engine.Plan, inputs engine.Inputs, sink engine.Sink) (Summary, error) {
	result, err := engine.Run(ctx, plan, inputs, sink)
	summary := summaryOf(&result)
	if missing, ok := errors.AsType[*engine.MissingFieldError](err); ok {
		err = (*MissingFieldError)(missing)
	}
	metNothing := summary.Bytes == 0 && len(summary.Errors) == 0
	if err == nil && plan.Rules.Gated() && metNothing {
		err = ErrNothingScanned
	}
	return summary, err
}

// Parse reads all of candidate as one URL of any scheme, email, host or IP address,
// as Options.Lines does. Junk gives a rejected Record. No filter applies.
func (s *Scanner) Parse(candidate string) Record {
	layout := &s.layout
	var r Record
	layout.fill(&r, engine.Parse(&s.plan.Rules, column.NewSchema(layout.columns, s.masking(false)), []byte(candidate)))
	r.Source = ""
	return r
}
