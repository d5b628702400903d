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

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/source"
)

// A Scanner holds checked Options. It is safe for concurrent use, and each call
// deduplicates on its own.
type Scanner struct {
	source source.Config
	lex    lex.Config
	rules  policy.Rules

	statuses         statusSet
	all, count       bool
	top              int
	redact, lineText bool
	maxMemory        int64
}

// ErrNothingScanned ends a scan with a gate that met no text, since passing it would prove nothing.
var ErrNothingScanned = errors.New("there was nothing to scan, so the gate cannot pass")

// Files scans files, folders and archives; "-" is standard input.
//
// An [*InputError] is one input's failure, and the loop may go on. Any other error
// is the last thing yielded. Leaving the loop stops the scan.
func (s *Scanner) Files(ctx context.Context, paths ...string) iter.Seq2[Record, error] {
	return s.records(ctx, func(src *source.Source) iter.Seq[source.Unit] { return src.Paths(paths) })
}

// Reader is [Scanner.Files] for one stream, which may be compressed or an archive.
// name is the Source of its rows.
//
// Stopping the scan does not wait for a call to r.Read that is blocked. Close r to end that.
func (s *Scanner) Reader(ctx context.Context, name string, r io.Reader) iter.Seq2[Record, error] {
	return s.records(ctx, func(src *source.Source) iter.Seq[source.Unit] { return src.Reader(name, r) })
}

var errLeftLoop = errors.New("the loop was left")

func (s *Scanner) records(ctx context.Context, units func(*source.Source) iter.Seq[source.Unit]) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		_, err := s.run(ctx, units, consumer{
			wanted: s.recordColumns(),
			shown:  s.statusesShown(s.redact),
			render: func(b *batch, row *record.Row) { b.records = append(b.records, recordOf(row)) },
			emit: func(b *batch) error {
				for i := range b.records {
					if !yield(b.records[i], nil) {
						return errLeftLoop
					}
				}
				if b.inputErr != nil && !yield(Record{}, b.inputErr) {
					return errLeftLoop
				}
				return nil
			},
		})
		if err != nil && !errors.Is(err, errLeftLoop) {
			yield(Record{}, err)
		}
	}
}

func (s *Scanner) recordColumns() record.Columns {
	if s.lineText {
		return record.AllColumns
	}
	return record.AllColumns &^ record.SetOf(record.Line)
}

// A statusSet has a bit for each record.Status.
type statusSet uint8

func (set statusSet) has(status record.Status) bool { return set>>status&1 != 0 }

// statusesShown returns the statuses to print. With namesOnly, the default is accepted and duplicate.
func (s *Scanner) statusesShown(namesOnly bool) statusSet {
	switch {
	case s.rules.Gated(): // nothing may hide a failure
	case s.statuses != 0:
		return s.statuses
	case namesOnly && (!s.rules.Lines || !s.all):
		return 1<<record.Accepted | 1<<record.Duplicate
	}
	return ^statusSet(0)
}

// Parse reads all of candidate as one URL of any scheme, email, host or IP address,
// as Options.Lines does. Junk gives a rejected Record. No filter applies.
func (s *Scanner) Parse(candidate string) Record {
	text, wanted := []byte(candidate), s.recordColumns()
	rules := policy.Rules{
		List: s.rules.List, Private: s.rules.Private, StripWWW: s.rules.StripWWW,
		Decoder: s.rules.Decoder, Base: s.rules.Base, Lines: true,
	}
	hit := s.newParser().Whole(text, 0, len(text))
	policy.NewJudge(&rules, false).Admit(text, &hit)
	var finding rows.Finding
	finding.Take(nil, text, &hit, wanted)
	finding.Place = &rows.Place{}
	r := recordOf(rows.NewBuilder(&rules, wanted, s.redact).Build(&finding, false))
	r.Source = ""
	return r
}

func (s *Scanner) newParser() *parse.Parser {
	return &parse.Parser{Decoder: s.rules.Decoder, HasBase: s.rules.Base != nil}
}
