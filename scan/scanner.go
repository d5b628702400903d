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
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/record"
)

// A Scanner holds checked Options. It is safe for concurrent use, and each call
// deduplicates on its own.
type Scanner struct {
	// plan lacks what depends on the output; see planFor.
	plan       engine.Plan
	statuses   record.Set[record.Status]
	redact     bool
	noMask     bool
	query      *fields.Query // it lacks what the columns need
	byColumns  []*column.Def
	listFields []string // in the order of the values that the patterns keep
	layout     recordLayout
	warn       func(error)

	hasTimeOptions bool
	allowEmpty     bool
	// settings are those of the Options, completed from a baseline's header.
	settings baseline.Settings
	stored   *baseline.Stored // nil without Options.UpdateBaseline
	// summary, if set, is filled in at the end of each loop.
	summary *Summary

	spareScans, spareParsers *sync.Pool
}

// ErrNothingScanned ends a scan with a gate that met no text, since passing it would prove nothing.
var ErrNothingScanned = errors.New("there was nothing to scan, so the gate cannot pass")

// Files scans files, folders and archives; "-" is standard input.
//
// An [*InputError] is one input's failure, and the loop may go on. Any other error
// is the last thing yielded. Leaving the loop stops the scan.
func (s *Scanner) Files(ctx context.Context, paths ...string) iter.Seq2[Record, error] {
	return s.records(ctx, pathsSource(paths))
}

// Reader is [Scanner.Files] for one stream, which may be compressed or an archive.
// name is the Source of its rows.
//
// Stopping the scan does not wait for a call to r.Read that is blocked. Close r to end that.
// A panic in r.Read stops the scan, and goes on in the caller's goroutine.
func (s *Scanner) Reader(ctx context.Context, name string, r io.Reader) iter.Seq2[Record, error] {
	return s.records(ctx, readerSource(name, r))
}

// WithSummary returns a Scanner like s, whose loops store their Summary when they end, also
// if they are left early. Unlike s, it serves one loop at a time. It is cheap to make.
//
//	var summary scan.Summary
//	for record, err := range scanner.WithSummary(&summary).Files(ctx, "logs") { … }
func (s *Scanner) WithSummary(summary *Summary) *Scanner {
	twin := *s
	twin.summary = summary
	return &twin
}

func (s *Scanner) records(ctx context.Context, from source) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		plan, err := s.planLoop()
		var result engine.Summary
		if err == nil {
			result, err = from.run(ctx, plan, &recordSink{layout: &s.layout, yield: yield})
		}
		s.endLoop(&result, err, yield)
	}
}

func (s *Scanner) planLoop() (*engine.Plan, error) {
	if s.stored != nil {
		return nil, errUpdateNeedsWriter
	}
	return s.planFor(s.layout.columns, false)
}

func (s *Scanner) endLoop(result *engine.Summary, err error, yield func(Record, error) bool) {
	err = s.explain(result, err)
	s.tellWarnings(result, err)
	if s.summary != nil {
		*s.summary = summaryOf(result)
		s.summary.Passed = s.passes(s.summary, err)
	}
	if err != nil && !errors.Is(err, errLeftLoop) {
		yield(Record{}, err)
	}
}

// explain returns the error with which a scan ends for its caller, given the engine's.
func (s *Scanner) explain(result *engine.Summary, err error) error {
	if missing, ok := errors.AsType[*engine.MissingFieldError](err); ok {
		return (*MissingFieldError)(missing)
	}
	hasText := slices.ContainsFunc(result.Inputs, func(input engine.Input) bool { return input.Bytes > 0 })
	metNothing := !hasText && len(result.Errors) == 0
	needsText := s.plan.Rules.Gated() && !s.allowEmpty
	if err == nil && needsText && metNothing {
		return ErrNothingScanned
	}
	return err
}

// tellWarnings is for a scan that has come to its end. A missing field says more than the warnings that it causes.
func (s *Scanner) tellWarnings(result *engine.Summary, err error) {
	if err != nil && !errors.Is(err, ErrNothingScanned) {
		return
	}
	for _, warning := range result.Warnings {
		s.warn((*InputError)(warning))
	}
	if len(result.PassedOver) > 0 {
		s.warn(passedOverWarning(result.PassedOver))
	}
}
