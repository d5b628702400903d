// Package engine runs a scan: it has the inputs read and cut into chunks, scans
// those on all cores, and hands the rows to a Sink in source order.
//
// run.go shows the stages. sift.go is the hot loop, and collect.go says which
// occurrences become rows.
package engine

import (
	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/gate"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
)

// A Plan is all that a scan needs to know. Run does not change it.
type Plan struct {
	Input input.Config
	Lexer lex.Config
	Gate  *gate.Gate // nil without Rules.Deny
	// Matched, if set, has the patterns of Rules.Match, so that only the text near those is scanned.
	Matched *gate.Gate
	Rules   policy.Rules
	Records RecordPlan

	Collect Collection
	// Top, if not 0, is how many rows CollectCounts gives.
	Top int

	Shown  record.Set[record.Status]
	Schema *column.Schema
	// HasPlainRows says that each Buffer is a PlainBuffer, and is given plain rows as such. See AllowsPlainRows.
	HasPlainRows bool
	// Memory has the limit, and what the Rules hold of it. Each scan has a copy of its own.
	Memory *budget.Budget
}

// A RecordPlan says what a scan takes from the records that Input.Chunks.Records describes.
type RecordPlan struct {
	// SearchesValues says that hosts are looked for in each scanned value on its own.
	SearchesValues bool
	NeedsTime      bool
	By             Grouping
	// Shown are the slots of Schema.Fields.
	Shown []fields.Slot
	// Appended are the fields that have the names of the columns, under CollectRecords.
	Appended fields.Slots
	// AppendFormat, if set, is the one that the inputs must have under CollectRecords.
	AppendFormat string
}

// A Grouping is what makes two occurrences the same, besides their host.
type Grouping struct {
	Source, Day, Hour, Scheme bool
	Fields                    []fields.Slot
	ListFields                []int // see pattern.Hit.Value
}

func (g *Grouping) isEmpty() bool {
	return !g.Source && !g.Day && !g.Hour && !g.Scheme && g.Fields == nil && g.ListFields == nil
}

// looksForSecrets reports whether a scan must know which hosts are hidden.
func (p *Plan) looksForSecrets() bool {
	return p.Schema.Needs().Has(column.NeedsSecrets) || p.Rules.Baseline.HasHiddenKeys()
}

// needsRecordStage reports whether a hit needs more than its own text.
func (p *Plan) needsRecordStage() bool {
	query := p.Input.Chunks.Records
	return query != nil && query.NeedsRecords() || !p.Records.By.isEmpty() || p.Records.NeedsTime
}

// A Collection says which occurrences become rows.
type Collection uint8

// The collections.
const (
	CollectFirsts  Collection = iota // the first of each key
	CollectAll                       // every one
	CollectCounts                    // the first of each key with the key's total, most frequent first
	CollectRecords                   // the first of each record, with a copy of that
	// CollectOpenFirsts is for a baseline's update: the first of each key that is not hidden, and all before that.
	CollectOpenFirsts
)

// A Sink is where the rows go.
type Sink interface {
	// NewBuffer is called from many goroutines at once.
	NewBuffer() Buffer
	// Size returns the bytes that the sink keeps of the rows so far. It runs on the goroutine that called Run.
	Size() int64
}

// A Buffer takes one chunk's rows on a worker, and later passes them on in source order. It is then used again.
type Buffer interface {
	// Add takes a row, which is valid only during the call.
	Add(*record.Row)
	// Emit passes the rows on, and empties the buffer. It runs on the goroutine
	// that called Run, and an error from it ends the scan. A chunk's rows may come in several parts.
	Emit(Progress) error
	// Size returns the bytes that the buffer holds.
	Size() int
}

// Progress is what comes with a chunk's rows.
type Progress struct {
	BytesRead int64         // of the inputs, as they are stored
	Live      bool          // the input is waiting for more
	Failures  []*InputError // what went wrong after the rows, if anything
}

// An InputError says that an input, or a part of one, could not be scanned. See scan.InputError.
type InputError struct {
	Source string
	Offset int64
	Row    int64
	Err    error
}

// An Input is one text that was scanned.
type Input struct {
	Source       string
	Bytes, Lines int64
}

// A Summary sums up a scan.
type Summary struct {
	Inputs []Input
	Rows   int64
	// Occurrences counts all that the filters and gates kept, printed or not.
	Occurrences record.ReasonCounts
	Errors      []*InputError
	Warnings    []*InputError
	PassedOver  []*InputError
}
