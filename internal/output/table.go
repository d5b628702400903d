package output

import (
	"bufio"
	"bytes"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

const (
	// sampleBytes of rows are held back to size the columns by.
	sampleBytes = 1 << 20
	gap         = "  "
	barWidth    = 12
	// liveWidth is the room kept in a text column for rows that have not come yet.
	liveWidth = 28
)

// table is for reading: aligned, cut to the terminal's width, coloured by status.
type table struct {
	Config
	held   []byte
	widths []int // nil until the header is written
	bars   bool
	most   int64 // the highest count
}

// TableColumns returns the default columns of a table: as few as say what a row is.
func TableColumns(key host.KeyLevel, counted, denied bool) []record.Column {
	columns := []record.Column{record.NormalizedHost, record.RegistrableDomain}
	if key != host.ByHost {
		columns = []record.Column{[...]record.Column{host.ByDomain: record.RegistrableDomain, host.BySuffix: record.PublicSuffix}[key], record.NormalizedHost}
	}
	if denied {
		columns = []record.Column{record.NormalizedHost, record.Pattern}
	}
	if columns = append(columns, record.StatusColumn); counted && !denied {
		return append(columns, record.OriginalMatch)
	}
	return append(columns, record.Source, record.SourceRow, record.OriginalMatch)
}

func newTable(c Config) Format {
	return &table{Config: c}
}

func (t *table) Needs() record.Columns { return record.SetOf(t.Columns...) }

// AppendRow renders the status as a digit, then the cells between tabs.
func (t *table) AppendRow(dst []byte, row *record.Row) []byte {
	return appendVisibleCells(append(dst, '0'+byte(row.Reason.Status())), row, t.Columns)
}

func (*table) Begin(*bufio.Writer) {}

func (t *table) Write(w *bufio.Writer, rows []byte, live bool) {
	if t.widths == nil {
		t.held = append(t.held, rows...)
		// Only on a terminal may timing decide the widths.
		if live = live && t.Terminal; len(t.held) == 0 || len(t.held) < sampleBytes && !live {
			return
		}
		t.layOut(w, live)
		rows, t.held = t.held, nil
	}
	t.writeRows(w, rows)
}

func (t *table) End(w *bufio.Writer, _ *record.Totals) {
	if len(t.held) > 0 {
		t.layOut(w, false)
		t.writeRows(w, t.held)
	}
}

func cellsOf(line []byte) []string { return strings.Split(string(line[1:len(line)-1]), "\t") }

func isNumeric(c record.Column) bool {
	return record.SetOf(record.SourceRow, record.Offset, record.EndOffset, record.Port, record.Count, record.LastRow).Has(c)
}

// layOut fixes the widths and writes the header.
func (t *table) layOut(w *bufio.Writer, live bool) {
	header := make([]string, len(t.Columns))
	t.widths = make([]int, len(t.Columns))
	for i, c := range t.Columns {
		header[i] = record.ColumnNames[c]
		if t.widths[i] = len(header[i]); live && !isNumeric(c) && c != record.StatusColumn && c != record.Source {
			t.widths[i] = liveWidth
		}
	}
	sampled := 0
	for line := range bytes.Lines(t.held) {
		if sampled >= sampleBytes {
			break
		}
		sampled += len(line)
		for i, cell := range cellsOf(line) {
			t.widths[i] = max(t.widths[i], uniseg.StringWidth(cell))
			if t.Columns[i] == record.Count {
				count, _ := strconv.ParseInt(cell, 10, 64)
				t.most = max(t.most, count)
			}
		}
	}
	if t.bars = t.most > 0; t.Width > 0 {
		t.fit()
	}
	t.writeLine(w, header, "\x1b[1m")
}

// fit narrows columns until the table fits: free text first, then everything but
// the hosts, then those too.
func (t *table) fit() {
	over := len(gap)*(len(t.widths)-1) - t.Width
	for _, width := range t.widths {
		over += width
	}
	if t.bars {
		over += barWidth + 1
	}
	hosts := record.SetOf(record.NormalizedHost, record.FullHost, record.UnicodeHost)
	names := hosts | record.SetOf(record.RegistrableDomain, record.PrivateDomain, record.StatusColumn)
	for _, round := range []struct {
		spared record.Columns
		least  int
	}{{names, 16}, {0, 32}, {names, 10}, {hosts, 12}, {0, 16}, {0, 6}, {0, 1}} {
		for ; over > 0; over-- {
			widest := -1
			for i, c := range t.Columns {
				if !round.spared.Has(c) && t.widths[i] > round.least && (widest < 0 || t.widths[i] > t.widths[widest]) {
					widest = i
				}
			}
			if widest < 0 {
				break
			}
			t.widths[widest]--
		}
	}
}

var statusColors = [...]string{record.Accepted: "\x1b[32m", record.Duplicate: "\x1b[2m", record.Separate: "\x1b[33m", record.Rejected: "\x1b[31m"}

func (t *table) writeRows(w *bufio.Writer, rows []byte) {
	for line := range bytes.Lines(rows) {
		t.writeLine(w, cellsOf(line), statusColors[line[0]-'0'])
	}
}

func (t *table) writeLine(w *bufio.Writer, cells []string, color string) {
	var line strings.Builder
	for i, cell := range cells {
		column := t.Columns[i]
		count, _ := strconv.ParseInt(cell, 10, 64)
		if t.Width > 0 {
			cell = shorten(cell, t.widths[i], keepsEnd.Has(column))
		}
		padding := strings.Repeat(" ", max(t.widths[i]-uniseg.StringWidth(cell), 0))
		if isHeader := color == "\x1b[1m"; t.Color && cell != "" && (isHeader || colored.Has(column)) {
			cell = color + cell + "\x1b[0m"
		}
		if isNumeric(column) {
			cell, padding = padding+cell, ""
		}
		if line.WriteString(cell + padding); column == record.Count && t.bars {
			line.WriteString(" " + bar(count, t.most))
		}
		line.WriteString(gap)
	}
	write(w, strings.TrimRight(line.String(), " "), "\n")
}

var (
	colored = record.SetOf(record.NormalizedHost, record.StatusColumn, record.RejectionReason, record.ReasonCode)
	// The end of a host or a path says more than its start, and a host without its end is another host.
	keepsEnd = record.SetOf(record.Source, record.LastSource, record.FullHost, record.NormalizedHost,
		record.RegistrableDomain, record.UnicodeHost, record.PrivateDomain)
)

// shorten cuts text to a width, between characters as a reader sees them, and marks the cut.
func shorten(text string, width int, keepEnd bool) string {
	left := uniseg.StringWidth(text)
	if left <= width {
		return text
	}
	for rest, taken, state := text, 0, -1; ; {
		_, after, w, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if keepEnd && left < width {
			return "…" + rest
		}
		if !keepEnd && taken+w >= width {
			return text[:len(text)-len(rest)] + "…"
		}
		rest, taken, left, state = after, taken+w, left-w, next
	}
}

// bar draws count against most in eighths of a cell.
func bar(count, most int64) string {
	eighths := int((count*barWidth*8 + most - 1) / most)
	drawn := strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return drawn + strings.Repeat(" ", max(barWidth-(eighths+7)/8, 0))
}
