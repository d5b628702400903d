// Package output writes rows in each format.
//
// A format is one Spec, listed in Specs, and the Encoder that it makes.
package output

import (
	"bufio"
	"slices"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Specs holds every format, in the order of the help.
var Specs = []*Spec{Table, CSV, tsvSpec, JSONLines, htmlSpec, sarifSpec, List}

// A Spec defines a format.
type Spec struct {
	Name string
	// Note follows the name in the help.
	Note string
	// Extensions choose the format for a file. The first is the usual one.
	Extensions []string
	// NamesOnly formats have no place for a status, so they print only accepted rows unless told otherwise.
	NamesOnly bool
	// Defaults returns the columns that are printed unless --columns says otherwise.
	Defaults func(Scan) []*column.Def
	// Validate, if set, says why the format does not suit a scan.
	Validate func(Scan) error
	New      func(Config) Encoder
}

// Scan is what a format may ask of the scan that it prints.
type Scan struct {
	Key                    host.KeyLevel
	Counts                 bool
	Gated, Denies          bool
	DeniesByList, HasLikes bool
	ChoosesColumns         bool // --columns was given
	HasTimes               bool // a flag such as --since was
}

// Config is what an Encoder is made from.
type Config struct {
	Columns []*column.Def
	// ListsColumns says that the user listed all of them, so they are not the format's defaults.
	ListsColumns bool
	Counts       bool // the scan does
	Terminal     bool // escape whatever a terminal would obey
	Width        int  // of the terminal; 0 is unlimited
	Color        bool

	// These say how the table was made.
	Version, SuffixList string
	Flags               []string

	// Warn is told of rows that a format has no room for.
	Warn func(error)
}

// An Encoder writes one table. Many workers encode rows at once, each into a Block,
// and one goroutine then writes the blocks in order.
//
// Writing methods return no error, because a bufio.Writer keeps its first one.
type Encoder interface {
	// Columns returns those that a row must have a cell for, in order.
	Columns() []*column.Def
	NewBlock() Block
	Begin(w *bufio.Writer)
	End(w *bufio.Writer, totals *record.Totals)
	// Size returns the bytes that it keeps of the rows so far, if those grow as they come.
	Size() int64
}

// A Block holds some encoded rows until their turn comes.
type Block interface {
	// Add encodes a row. It must not change the Encoder.
	Add(row *record.Row)
	// Write passes the rows on, and empties the block. live says that no more may come for a while.
	Write(w *bufio.Writer, live bool)
	// Size returns the bytes that the block holds.
	Size() int
}

// Named returns the format with a name, or nil.
func Named(name string) *Spec {
	return find(func(spec *Spec) bool { return spec.Name == name })
}

// WithExtension returns the format of a file with a lower-case extension, or nil.
func WithExtension(extension string) *Spec {
	return find(func(spec *Spec) bool { return slices.Contains(spec.Extensions, extension) })
}

func find(isWanted func(*Spec) bool) *Spec {
	if i := slices.IndexFunc(Specs, isWanted); i >= 0 {
		return Specs[i]
	}
	return nil
}

// Names returns the name of each format.
func Names(specs []*Spec) []string {
	names := make([]string, len(specs))
	for i, spec := range specs {
		names[i] = spec.Name
	}
	return names
}

// usualColumns are the defaults of a format that has room for all of them.
func usualColumns(scan Scan) []*column.Def {
	if scan.Counts {
		return append(column.Defaults(), column.Count)
	}
	return column.Defaults()
}

// countFirst puts the count, if there is one, before the columns.
func countFirst(scan Scan, columns ...*column.Def) []*column.Def {
	if scan.Counts {
		return slices.Insert(columns, 0, column.Count)
	}
	return columns
}

func write(w *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text)
	}
}
