package output

import (
	"bufio"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Table is for reading: aligned, cut to the terminal's width, coloured by status.
var Table = &Spec{
	Name: "table", Note: "default on a terminal", Defaults: tableColumns,
	New: func(c Config) Encoder { return &table{config: c} },
}

const (
	// sampleBytes of rows are held back to size the columns by.
	sampleBytes = 1 << 20
	gap         = "  "

	bold       = "\x1b[1m"
	resetStyle = "\x1b[0m"
)

var statusColors = [...]string{record.Accepted: "\x1b[32m", record.Duplicate: "\x1b[2m", record.Separate: "\x1b[33m", record.Rejected: "\x1b[31m"}

// tableColumns are as few as say what a row is.
func tableColumns(scan Scan) []*column.Def {
	var columns []*column.Def
	switch {
	case scan.Denies:
		columns = append(columns, column.NormalizedHost, column.Pattern)
		columns = append(columns, whyListed(scan)...)
	case scan.Key == host.ByDomain:
		columns = append(columns, column.RegistrableDomain, column.NormalizedHost)
	case scan.Key == host.BySuffix:
		columns = append(columns, column.PublicSuffix, column.NormalizedHost)
	default:
		columns = append(columns, column.NormalizedHost, column.RegistrableDomain)
	}
	if scan.HasLikes && !scan.Denies {
		columns = append(columns, column.Pattern, column.Likeness)
	}
	columns = append(columns, column.Status)
	if !scan.Counts || scan.Denies {
		columns = append(columns, column.Source, column.SourceRow)
	}
	return countFirst(scan, append(columns, column.OriginalMatch)...)
}

type table struct {
	config Config

	// Until the header is written, rows are held. The first of them are the sample.
	held         []shownRow
	sampledRows  int
	sampledBytes int

	widths       []int // nil until the header is written
	least        []int // to which each column may be narrowed
	highestCount int64 // 0 if there are no bars
}

func (t *table) Columns() []*column.Def { return t.config.Columns }

func (t *table) NewBlock() Block {
	return &shownBlock{countColumn: slices.Index(t.config.Columns, column.Count), take: t.take}
}

func (*table) Begin(*bufio.Writer) {}

func (*table) Size() int64 { return 0 }

func (t *table) take(w *bufio.Writer, rows []shownRow, live bool) {
	if t.widths != nil {
		t.writeRows(w, rows)
		return
	}
	t.hold(rows)
	cannotWait := live && t.config.Terminal // only on a terminal may timing decide the widths
	if t.sampledBytes >= sampleBytes || cannotWait {
		t.writeHeld(w, cannotWait)
	}
}

func (t *table) End(w *bufio.Writer, _ *record.Totals) { t.writeHeld(w, false) }

func (t *table) hold(rows []shownRow) {
	t.held = append(t.held, rows...)
	for ; t.sampledRows < len(t.held) && t.sampledBytes < sampleBytes; t.sampledRows++ {
		t.sampledBytes++ // the line's end
		for _, cell := range t.held[t.sampledRows].cells {
			t.sampledBytes += len(cell) + 1
		}
	}
}

// writeHeld fixes the widths, and writes the header and the rows so far. live says that more may come.
func (t *table) writeHeld(w *bufio.Writer, live bool) {
	if len(t.held) == 0 {
		return
	}
	t.measure(t.held[:t.sampledRows], live)
	if t.config.Width > 0 {
		t.fit(t.held[:t.sampledRows])
	}
	t.writeLine(w, shownRow{cells: column.Names(t.config.Columns)}, func(*column.Def) string { return bold })
	t.writeRows(w, t.held)
	t.held = nil
}

func (t *table) writeRows(w *bufio.Writer, rows []shownRow) {
	for _, row := range rows {
		t.writeLine(w, row, func(def *column.Def) string {
			if def.Display.Colored {
				return statusColors[row.reason.Status()]
			}
			return ""
		})
	}
}

func (t *table) writeLine(w *bufio.Writer, row shownRow, styleOf func(*column.Def) string) {
	var line strings.Builder
	for i, def := range t.config.Columns {
		cell := row.cells[i]
		if t.config.Width > 0 {
			cell = shorten(cell, t.widths[i], def.Display.KeepsEnd)
		}
		padding := strings.Repeat(" ", max(t.widths[i]-uniseg.StringWidth(cell), 0))
		if style := styleOf(def); t.config.Color && cell != "" && style != "" {
			cell = style + cell + resetStyle
		}
		if def.Type == column.Number {
			line.WriteString(padding + cell)
		} else {
			line.WriteString(cell + padding)
		}
		if def == column.Count && t.highestCount > 0 {
			line.WriteString(" " + bar(row.count, t.highestCount))
		}
		line.WriteString(gap)
	}
	write(w, strings.TrimRight(line.String(), " "), "\n")
}

// whyListed returns the columns that say more of a denied host's pattern.
func whyListed(scan Scan) (columns []*column.Def) {
	if scan.HasLikes {
		columns = append(columns, column.Likeness)
	}
	if scan.DeniesByList {
		columns = append(columns, column.PatternSource)
	}
	return columns
}
