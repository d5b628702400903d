package scan

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/input/readerr"
)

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
	// Warnings count, for each input, the records that did not parse or had no time, and name
	// the inputs that lack the scanned fields or were read only in part, which under a gate is among the Errors. They are no failure.
	Warnings []*InputError `json:",omitempty"`
	// PassedOver are the links and special files in folders, and the named files that a gate's Globs exclude. Each one's Err says which it is.
	PassedOver []*InputError `json:",omitempty"`
	// Baseline is set once Options.UpdateBaseline has written one. Rows then counts what still fails a gate.
	Baseline *BaselineChanges `json:",omitempty"`
	// Passed says that a gate has read all of its input, and no host has failed.
	Passed bool `json:",omitempty"`
}

// An Input is one text: a file, or a member of an archive.
type Input struct {
	Source string
	// Bytes and Lines are what was scanned of it. Lines counts LFs.
	Bytes, Lines int64
}

func summaryOf(result *engine.Summary) Summary {
	s := Summary{Rows: result.Rows, Statuses: map[Status]int64{}, Reasons: result.Occurrences.ByCode()}
	for _, input := range result.Inputs {
		s.Inputs = append(s.Inputs, Input(input))
		s.Bytes += input.Bytes
	}
	for status, n := range result.Occurrences.ByStatus() {
		s.Statuses[Status(status)] = n
	}
	for _, err := range result.Errors {
		s.Errors = append(s.Errors, (*InputError)(err))
	}
	for _, warning := range result.Warnings {
		s.Warnings = append(s.Warnings, (*InputError)(warning))
	}
	for _, file := range result.PassedOver {
		s.PassedOver = append(s.PassedOver, (*InputError)(file))
	}
	return s
}

// passes reports whether a gate has passed, given what ended its scan.
func (s *Scanner) passes(summary *Summary, failure error) bool {
	return s.plan.Rules.Gated() && failure == nil && summary.Rows == 0 && len(summary.Errors) == 0
}

// passedOverWarning counts in one line what Summary.PassedOver lists.
func passedOverWarning(files []*engine.InputError) error {
	var counts []string
	advice := ""
	for _, kind := range []readerr.PassedOver{readerr.ErrLink, readerr.ErrSpecialFile, readerr.ErrExcluded} {
		count := 0
		for _, file := range files {
			if errors.Is(file.Err, kind) {
				count++
			}
		}
		if count > 0 {
			counts = append(counts, english.Plural(count, string(kind), ""))
		}
		if count > 0 && kind == readerr.ErrLink {
			advice = "; --follow reads links"
		}
	}
	return fmt.Errorf("passed over %s, starting with %s%s", strings.Join(counts, " and "), files[0].Source, advice)
}

// An InputError says that an input, or a part of one, could not be scanned. The
// rows before it stand, and the scan goes on.
type InputError struct {
	Source string
	// Offset is how far the text or the archive was read, after decompression. It
	// is -1 if the input could not be opened.
	Offset int64
	// Row is the line that was reached, or 0 if the failure is not in a text.
	Row int64
	Err error
}

func (e *InputError) Error() string { return e.Source + ": " + e.withoutSource() }

func (e *InputError) withoutSource() string {
	switch {
	case e.Row > 0:
		return fmt.Sprintf("line %d, byte %d: %v", e.Row, e.Offset, e.Err)
	case e.Offset >= 0:
		return fmt.Sprintf("byte %d: %v", e.Offset, e.Err)
	}
	return e.Err.Error()
}

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }
