package output

import (
	"bufio"

	"github.com/domscan/domscan/internal/record"
)

// A shownRow is a row for people to read: its cells are text, with nothing in them that a terminal would obey.
type shownRow struct {
	cells  []string
	reason record.Reason
	gate   record.Gate
	count  int64 // 0 unless the scan counts
}

// A shownBlock is the Block of a format that must see many rows before it can lay out one.
type shownBlock struct {
	countColumn int // or noColumn
	// take gets the rows in their turn. It may keep any of them, but not the slice.
	take func(w *bufio.Writer, rows []shownRow, live bool)

	rows []shownRow
	size int
	text []byte // of the row in hand
	ends []int  // of its cells
}

const noColumn = -1

// What a shownRow and each of its cells take beside their text.
const rowOverhead, cellOverhead = 40, 16

func (r *shownRow) size() int {
	size := rowOverhead
	for _, cell := range r.cells {
		size += cellOverhead + len(cell)
	}
	return size
}

func (b *shownBlock) Add(row *record.Row) {
	b.text = b.text[:0]
	b.ends = b.ends[:0]
	for i := range row.Cells {
		b.text = appendVisibleCell(b.text, &row.Cells[i])
		b.ends = append(b.ends, len(b.text))
	}
	shown := shownRow{cells: make([]string, len(row.Cells)), reason: row.Reason, gate: row.Gate}
	text, start := string(b.text), 0 // one allocation holds all of the cells
	for i, end := range b.ends {
		shown.cells[i] = text[start:end]
		start = end
	}
	if b.countColumn != noColumn {
		shown.count = row.Cells[b.countColumn].Number
	}
	b.rows = append(b.rows, shown)
	b.size += shown.size()
}

func (b *shownBlock) Write(w *bufio.Writer, live bool) {
	b.take(w, b.rows, live)
	clear(b.rows)
	b.rows = b.rows[:0]
	b.size = 0
}

func (b *shownBlock) Size() int { return b.size }
