package output

import (
	"bufio"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// An update is the Encoder of --update-baseline. It takes the rows that fail against an
// empty baseline into a draft, and prints those that no baseline can let pass.
type update struct {
	draft    *baseline.Draft
	failures *int64
	place    []byte // of the row in hand
}

// The cells of an update's row.
const (
	updateKey = iota
	updateSource
	updateLine
	updatePattern
	updateNewKey
	updateIsHidden
)

var updateColumns = []*column.Def{
	updateKey: column.Key, updateSource: column.Source, updateLine: column.SourceRow, updatePattern: column.Pattern,
	updateNewKey: column.NewKey, updateIsHidden: column.IsHidden,
}

// NewUpdate returns an Encoder that adds to draft, and counts the rows that it prints in failures.
func NewUpdate(draft *baseline.Draft, failures *int64) Encoder {
	return &update{draft: draft, failures: failures}
}

func (*update) Columns() []*column.Def { return updateColumns }

func (u *update) NewBlock() Block { return &shownBlock{countColumn: noColumn, take: u.take} }

func (*update) Begin(*bufio.Writer) {}

// End writes nothing, since a scan that failed changes no baseline. See WriteChanges.
func (*update) End(*bufio.Writer, *record.Totals) {}

func (u *update) Size() int64 { return u.draft.Size() }

func (u *update) take(w *bufio.Writer, rows []shownRow, _ bool) {
	for _, row := range rows {
		cells := row.cells
		u.place = append(append(append(u.place[:0], cells[updateSource]...), ':'), cells[updateLine]...)
		place := view.String(u.place)
		switch {
		case row.gate != record.BaselineGate:
			*u.failures++
			write(w, "! ", cells[updateKey], "  ", place, "  ", whyItFails(row.gate, cells[updatePattern]), "\n")
		case cells[updateIsHidden] != "":
			u.draft.AddHidden(cells[updateNewKey], place)
		default:
			u.draft.Add(cells[updateNewKey], place)
		}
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
