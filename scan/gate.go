package scan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/dustin/go-humanize/english"
)

// A GateError says that hosts failed a gate.
type GateError struct {
	// Rows are those that fail. There is at least one.
	Rows []Record
}

func (e *GateError) Error() string {
	first := &e.Rows[0]
	return fmt.Sprintf("the gate failed with %s, starting at %s:%d", english.Plural(len(e.Rows), "row", ""), first.Source, first.SourceRow)
}

// Check is the gate in one call. It returns nil only if it has read all of the input, and no host has failed.
//
// Otherwise the error holds a [*GateError] for the hosts that failed, an [*InputError] for each input that
// was not read whole, and whatever ended the scan. errors.As tells them apart.
func (s *Scanner) Check(ctx context.Context, paths ...string) error {
	return s.verdictOn(s.Files(ctx, paths...))
}

// CheckReader is [Scanner.Check] for one stream, which it reads as [Scanner.Reader] does.
func (s *Scanner) CheckReader(ctx context.Context, name string, r io.Reader) error {
	return s.verdictOn(s.Reader(ctx, name, r))
}

func (s *Scanner) verdictOn(records iter.Seq2[Record, error]) error {
	if !s.plan.Rules.Gated() {
		return errors.New("there is no gate to check; set Options.Deny, Allow or Baselines")
	}
	var rows []Record
	var failures []error
	for r, err := range records {
		if err != nil {
			failures = append(failures, err)
		} else {
			rows = append(rows, r)
		}
	}
	if len(rows) > 0 {
		failures = append(failures, &GateError{Rows: rows})
	}
	return errors.Join(failures...)
}
