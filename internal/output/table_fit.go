package output

import (
	"slices"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/column"
)

const (
	// liveWidth is the room kept in a text column for rows that have not come yet.
	liveWidth = 28
	// longHost is the room of a host that no layout could show whole.
	longHost = 32
)

// measure sets each column's width to that of its widest cell.
func (t *table) measure(sample []shownRow, live bool) {
	t.widths = make([]int, len(t.config.Columns))
	for _, row := range sample {
		t.highestCount = max(t.highestCount, row.count)
		for i, cell := range row.cells {
			t.widths[i] = max(t.widths[i], uniseg.StringWidth(cell))
		}
	}
	t.least = make([]int, len(t.widths))
	for i, def := range t.config.Columns {
		t.least[i] = 1
		if def.Type == column.Number { // a number that is cut is another number
			t.least[i] = max(t.widths[i], 1)
		}
		t.widths[i] = max(t.widths[i], uniseg.StringWidth(def.Name))
		if mayWiden := def.Type == column.Text && !def.Display.Steady; live && mayWiden {
			t.widths[i] = max(t.widths[i], liveWidth)
		}
	}
}

// excessOf returns by how much columns of some widths are wider than the terminal.
func (t *table) excessOf(widths []int) int {
	excess := len(gap)*(len(widths)-1) - t.config.Width
	for _, width := range widths {
		excess += width
	}
	return excess + t.barsWidth()
}

func (t *table) barsWidth() int {
	if t.highestCount == 0 {
		return 0
	}
	return len(" ") + barWidth
}

// priorityOf also spares the first name of a row, which is its key, as long as a host.
func (t *table) priorityOf(i int) column.Priority {
	columns := t.config.Columns
	if columns[i].OfHost && i == slices.IndexFunc(columns, func(def *column.Def) bool { return def.Type == column.Text }) {
		return column.HostName
	}
	return columns[i].Display.Priority
}

// fit narrows the table to the terminal. Hosts are cut only once nothing else can be.
func (t *table) fit(sample []shownRow) {
	t.passOverHopelessHosts(sample)
	t.narrowEvenly(column.FreeText, 16)
	t.narrowEvenly(column.FreeText, 10)
	t.narrowEvenly(column.Name, 12)
	t.narrowEvenly(column.Name, 8)
	for i := range slices.Backward(t.widths) { // a few columns that can be read are worth more than many that cannot
		if t.priorityOf(i) < column.HostName {
			t.widths[i] = max(t.widths[i]-max(t.excessOf(t.widths), 0), t.least[i])
		}
	}
	if t.excessOf(t.widths) > 0 {
		t.highestCount = 0 // the bars only repeat the counts
	}
	t.narrowEvenly(column.HostName, 1)
}

// passOverHopelessHosts keeps a host that must be cut in any case from taking the other columns' room.
func (t *table) passOverHopelessHosts(sample []shownRow) {
	for i := range t.widths {
		room := t.least[i] - t.excessOf(t.least) + t.barsWidth()
		if t.priorityOf(i) != column.HostName || t.widths[i] <= room {
			continue
		}
		t.widths[i] = longHost
		for _, row := range sample {
			if width := uniseg.StringWidth(row.cells[i]); width <= room {
				t.widths[i] = max(t.widths[i], width)
			}
		}
	}
}

// narrowEvenly takes from the widest of the columns up to a priority, until the table fits or none is wider than a floor.
func (t *table) narrowEvenly(upTo column.Priority, floor int) {
	for excess := t.excessOf(t.widths); excess > 0; excess-- {
		widest := -1
		for i, width := range t.widths {
			canGive := t.priorityOf(i) <= upTo && width > max(floor, t.least[i])
			if canGive && (widest < 0 || width > t.widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		t.widths[widest]--
	}
}
