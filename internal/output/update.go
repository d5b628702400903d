package output

import (
	"bufio"
	"fmt"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// An Update is the Encoder of --update-baseline. It takes the rows that fail against an
// empty baseline into a draft, and prints those that no baseline can let pass.
type Update struct {
	draft *baseline.Draft
	// Failures counts the rows that it printed.
	Failures int64
}

// The cells of an Update's row.
const (
	updateKey = iota
	updateSource
	updateLine
	updatePattern
)

var updateColumns = []*column.Def{updateKey: column.Key, updateSource: column.Source, updateLine: column.SourceRow, updatePattern: column.Pattern}

// NewUpdate returns an Update that adds to draft.
func NewUpdate(draft *baseline.Draft) *Update { return &Update{draft: draft} }

// Columns is that of an Encoder.
func (*Update) Columns() []*column.Def { return updateColumns }

// NewBlock is that of an Encoder.
func (u *Update) NewBlock() Block { return &shownBlock{countColumn: noColumn, take: u.take} }

// Begin is that of an Encoder.
func (*Update) Begin(*bufio.Writer) {}

// End writes nothing, since a scan that failed changes no baseline. See WriteChanges.
func (*Update) End(*bufio.Writer, *record.Totals) {}

// Size is that of an Encoder.
func (u *Update) Size() int64 { return u.draft.Size() }

func (u *Update) take(w *bufio.Writer, rows []shownRow, _ bool) {
	for _, row := range rows {
		key, place := row.cells[updateKey], row.cells[updateSource]+":"+row.cells[updateLine]
		var cause string
		switch {
		case row.gate == record.DenyGate:
			cause = "is denied by the pattern " + row.cells[updatePattern]
		case row.gate == record.AllowGate:
			cause = "matches no allowed pattern"
		case u.draft.Add(key, row.reason, place):
			continue
		default:
			cause = "is part of a secret, so it is not stored; use --ignore-marker on its line, or --exclude"
		}
		u.Failures++
		fmt.Fprintf(w, "! %s  %s  %s\n", key, place, cause)
	}
}

// WriteChanges prints a line for each key that came or went.
func WriteChanges(w *bufio.Writer, changes *baseline.Changes) {
	for _, added := range changes.Added {
		write(w, "+ ", added.Key, "  ", added.Note, "\n")
	}
	for _, removed := range changes.Removed {
		write(w, "- ", removed.Key)
		if removed.Note != "" {
			write(w, "  ", visible(removed.Note))
		}
		write(w, "\n")
	}
}
