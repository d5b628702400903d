// Package column defines the columns of the table, and the schema of one scan.
//
// A column is one Def. The named ones are listed in table.go; any other can be
// made at run time and put in a Schema beside them.
package column

import "github.com/domscan/domscan/internal/record"

// A Def defines a column.
type Def struct {
	Name    string
	Type    Type
	Default bool // it is printed unless --columns says otherwise
	Needs   Needs
	Fill    Fill
	// Field, if set, is the field of the record that the column shows, in the place of a Fill.
	Field string
	// ListField, if set, is likewise a field of the list's entry that the host matches.
	ListField string

	// Safe says that the column holds no text of the input but a scheme, a port or
	// a valid host. Any other is masked, under --redact and under a gate.
	Safe bool
	// OfHost says that the column holds the host or a part of it. It is masked where that is hidden.
	OfHost bool
	// Redacted and Gated, if set, give what may be shown of it in those two cases.
	Redacted, Gated Fill
	// IsText says that Gated shows the input's text up to its first trigger. No default column does.
	IsText bool

	Display Display
}

// A Fill gives an occurrence's cell in one column. The cell may share the occurrence's memory.
type Fill func(*Occurrence) record.Cell

// Type is what a column's cells hold.
type Type uint8

// The types.
const (
	Text Type = iota
	Number
)

// Needs is a set of the parts of an Occurrence that cost something. A scan works
// out only those that one of its columns needs.
type Needs uint16

// The needs.
const (
	NeedsSplit      Needs = 1 << iota // Host's suffix and domain
	NeedsLineNumber                   // Location.Line
	NeedsMatch                        // Text, and Hit.End
	NeedsLast                         // Total.Last
	NeedsTime                         // Facts.Time
	NeedsTimes                        // Total.Times

	// NeedsLine is Text widened to the match's line.
	NeedsLine = NeedsMatch | 1<<6
	// NeedsRegion is Region.
	NeedsRegion = NeedsLine | 1<<9
	// NeedsParts is Parts and Relation.
	NeedsParts = NeedsMatch | NeedsSplit | 1<<7
	// NeedsSecrets is IsHostHidden.
	NeedsSecrets = NeedsMatch | 1<<8
	// NeedsTrigger is Match.MaskFrom, and with NeedsParts also OpenParts.
	NeedsTrigger = NeedsSecrets | 1<<10
	// NeedsFieldsDigest is one more text in Facts: a digest of the unmasked fields of --by.
	NeedsFieldsDigest Needs = 1 << 11
)

// Has reports whether all of other is needed.
func (n Needs) Has(other Needs) bool { return n&other == other }

// Display says how a table for people shows a column.
type Display struct {
	Priority Priority
	// KeepsEnd says that a cell which is too wide loses its start. The end of a
	// path says more, and a host without its end is another host.
	KeepsEnd bool
	// Colored cells take the colour of their row's status.
	Colored bool
	// Steady says that later cells are about as wide as the first, so a table that
	// is printed as its rows arrive need not keep room for them.
	Steady bool
}

// Priority says how long a column is spared when a table must be made narrower.
type Priority uint8

// The priorities.
const (
	FreeText Priority = iota
	Name
	HostName
)
