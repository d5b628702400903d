package engine

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A counter is the collector that tallies each key, and holds its first occurrence
// back until the totals are complete.
type counter struct {
	plan   *Plan
	memory *budget.Budget
	table  *dedupe.Table

	chunks []countedChunk // every one that has an occurrence, in order
	pages  []heldPage
	page   []byte // in the making
	packed []byte // the finding in hand
}

type countedChunk struct {
	position dedupe.Position
	place    rows.Place
}

// A heldPage holds first occurrences of one chunk. Each is two varints, its
// dedupe.Entry and its size, and then a packed rows.Finding.
type heldPage struct {
	chunk int // its index in counter.chunks
	data  []byte
}

// A heldRow is where an occurrence is held.
type heldRow struct{ page, offset uint32 }

const (
	heldRowSize = 8
	// A page ends after the row that takes it past this size.
	fullPage = 1 << 20
	// rankedBatch is how many rows a worker renders at a time.
	rankedBatch = 2048
)

func newCounter(plan *Plan, memory *budget.Budget) *counter {
	tallies := dedupe.Counts
	if plan.TimesOf != nil {
		tallies = dedupe.CountsAndTimes
	}
	return &counter{plan: plan, memory: memory, table: dedupe.New(memory, tallies)}
}

func (c *counter) sift(s *sifter) {
	b := s.batch
	for _, hit := range s.unknown {
		v := s.verdictOf(hit)
		if hasTally := v.keyedAt == b.position; !hasTally && !v.dropped { // each chunk has tallies of its own
			s.judgeAndKey(hit, v)
		}
		if v.dropped {
			continue
		}
		b.occurrences[v.reason]++
		if int(v.key) == len(s.keys.Tallies) {
			s.keys.Tallies = append(s.keys.Tallies, dedupe.Tally{})
		}
		tally := &s.keys.Tallies[v.key]
		tally.Count++
		tally.LastLine = s.hits[hit].Line
		if c.plan.TimesOf != nil {
			tally.Times = tally.Times.Join(c.plan.TimesOf(b.chunk.Text, &s.hits[hit]))
		}
	}
	s.takeFindings(false)
}

func (c *counter) merge(b *batch) error {
	if b.occurrences == (record.ReasonCounts{}) {
		return nil
	}
	c.chunks = append(c.chunks, countedChunk{b.position, b.place})
	held := 0
	for i := range b.findings {
		f := &b.findings[i]
		if !c.table.IsFirstAt(f.entry, b.position) {
			continue
		}
		if f.reason == record.NoReason {
			b.acceptedFirsts++
		}
		if c.plan.Shown.Has(f.reason.Status()) {
			held += c.hold(f)
		}
	}
	c.endPage()
	b.findings = b.findings[:0]
	return c.memory.Reserve(int64(held), "the rows to count")
}

// hold adds a finding to the page, and returns the memory that it will take.
func (c *counter) hold(f *keyedFinding) (size int) {
	if len(c.page) >= fullPage {
		c.endPage()
	}
	start := len(c.page)
	c.packed = f.row.Pack(c.packed[:0])
	c.page = binary.AppendUvarint(c.page, uint64(f.entry))
	c.page = binary.AppendUvarint(c.page, uint64(len(c.packed)))
	c.page = append(c.page, c.packed...)
	return len(c.page) - start + heldRowSize
}

func (c *counter) endPage() {
	if len(c.page) > 0 {
		c.pages = append(c.pages, heldPage{chunk: len(c.chunks) - 1, data: slices.Clone(c.page)})
		c.page = c.page[:0]
	}
}

// read returns the occurrence at an offset, and the offset of the next.
func (p *heldPage) read(offset int) (entry dedupe.Entry, packed []byte, next int) {
	number, numberSize := binary.Uvarint(p.data[offset:])
	size, sizeSize := binary.Uvarint(p.data[offset+numberSize:])
	start := offset + numberSize + sizeSize
	next = start + int(size)
	return dedupe.Entry(number), p.data[start:next], next
}

// counts yields each held row with its key's count, in source order.
func (c *counter) counts(yield func(heldRow, int64) bool) {
	for i := range c.pages {
		page := &c.pages[i]
		for offset := 0; offset < len(page.data); {
			entry, _, next := page.read(offset)
			if !yield(heldRow{uint32(i), uint32(offset)}, c.table.Total(entry).Count) {
				return
			}
			offset = next
		}
	}
}

// heldRows ranks the rows by a counting sort, since there are few distinct counts. Ties stay in source order.
func (c *counter) heldRows() iter.Seq[[]heldRow] {
	keysWith := map[int64]int{}
	for _, count := range c.counts {
		keysWith[count]++
	}
	nextRank, total := map[int64]int{}, 0
	for _, count := range slices.Backward(slices.Sorted(maps.Keys(keysWith))) {
		nextRank[count] = total
		total += keysWith[count]
	}
	ranked := make([]heldRow, min(cmp.Or(c.plan.Top, total), total))
	for row, count := range c.counts {
		if rank := nextRank[count]; rank < len(ranked) {
			ranked[rank] = row
			nextRank[count]++
		}
	}
	return slices.Chunk(ranked, rankedBatch)
}

func (c *counter) render(b *batch, builder *rows.Builder) {
	var f rows.Finding
	for _, row := range b.ranked {
		page := &c.pages[row.page]
		entry, packed, _ := page.read(int(row.offset))
		f.Unpack(packed, c.table.Text(entry))
		b.addRow(builder.BuildCounted(&f, &c.chunks[page.chunk].place, c.totalOf(entry)))
	}
}

func (c *counter) totalOf(entry dedupe.Entry) column.Total {
	total := c.table.Total(entry)
	last, _ := slices.BinarySearchFunc(c.chunks, total.Last, func(chunk countedChunk, at dedupe.Position) int {
		return cmp.Compare(chunk.position, at)
	})
	return column.Total{Count: total.Count, Last: c.chunks[last].place.Below(total.LastLine), Times: total.Times}
}
