package engine

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sort"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/simd"
)

// A counter is the collector that tallies each key, and holds its first occurrence
// back until the totals are complete.
type counter struct {
	plan   *Plan
	memory *budget.Budget
	table  *dedupe.Table

	chunks    []countedChunk // in order: those with a finding, and any that may have a last occurrence
	pages     []heldPage
	heldCount int
	page      []byte // in the making
	pageCost  int    // what is to be reserved for it
	packed    []byte // the finding in hand
}

type countedChunk struct {
	position dedupe.Position
	place    rows.Place
}

// A heldPage holds first occurrences of one chunk. Each is two varints, its
// dedupe.Entry and its size, and then a packed finding.
type heldPage struct {
	chunk int // its index in counter.chunks
	data  []byte
}

// A heldRow is where an occurrence is held.
type heldRow struct{ page, offset uint32 }

const (
	// What a held row takes beside its texts, with its place in the ranking, and what it takes for
	// its positions if it has a text. Its true size varies a little with its place in its chunk,
	// which must not decide whether a scan fits.
	heldRowSize, positionsSize = 26, 8
	// A page ends after the row that takes it past this size.
	fullPage = 1 << 20
	// rankedBatch is how many rows a worker renders at a time.
	rankedBatch = 2048
)

func (c *counter) merge(b *batch) error {
	findings := b.findings
	b.findings = findings[:0] // they are held, not rendered
	mayHaveLast := c.plan.Schema.Needs().Has(column.NeedsLast) && b.occurrences != record.ReasonCounts{}
	if len(findings) == 0 && !mayHaveLast {
		return nil
	}
	c.chunks = append(c.chunks, countedChunk{b.position, b.place})
	for i := range findings {
		c.table.Prefetch(findings[min(i+lookAhead, len(findings)-1)].entry)
		f := &findings[i]
		if !c.table.IsFirstAt(f.entry, b.position) {
			continue
		}
		if f.reason == record.NoReason {
			b.acceptedFirsts++
		}
		if !c.plan.Shown.Has(f.reason.Status()) {
			continue
		}
		c.hold(b, f)
		if len(c.page) >= fullPage {
			if err := c.endPage(); err != nil {
				return err
			}
		}
	}
	return c.endPage()
}

// hold adds one of a batch's findings to the page.
func (c *counter) hold(b *batch, f *keyedFinding) {
	c.heldCount++
	c.pageCost += heldRowSize
	if f.full == isPlain {
		c.packed = f.plain.pack(c.packed[:0], b.store)
		c.pageCost += int(f.plain.end - f.plain.start)
	} else {
		c.packed = b.full[f.full].Pack(c.packed[:0])
		c.pageCost += textCost(&b.full[f.full])
	}
	c.page = binary.AppendUvarint(c.page, uint64(f.entry))
	c.page = binary.AppendUvarint(c.page, uint64(len(c.packed)))
	c.page = append(c.page, c.packed...)
}

func textCost(f *rows.Finding) int {
	cost := len(f.Facts)
	if text := f.Match.Text; len(text) > 0 {
		cost += positionsSize + len(text)
	}
	if !f.IsNormal {
		cost += len(f.Match.Hit.Host)
	}
	return cost
}

func (c *counter) endPage() error {
	if len(c.page) == 0 {
		return nil
	}
	if err := c.memory.Reserve(int64(c.pageCost), countPurpose); err != nil {
		return err
	}
	c.pages = append(c.pages, heldPage{chunk: len(c.chunks) - 1, data: slices.Clone(c.page)})
	c.page = c.page[:0]
	c.pageCost = 0
	return nil
}

// read returns the occurrence at an offset, and the offset of the next.
func (p *heldPage) read(offset int) (entry dedupe.Entry, packed []byte, next int) {
	number, numberSize := binary.Uvarint(p.data[offset:])
	size, sizeSize := binary.Uvarint(p.data[offset+numberSize:])
	start := offset + numberSize + sizeSize
	next = start + int(size)
	return dedupe.Entry(number), p.data[start:next], next
}

// lookAhead is how many rows ahead the key table is prefetched, since their keys lie all over it.
const lookAhead = 12

// entries yields each row of some pages with its key, in source order.
func (c *counter) entries(firstPage, endPage int) iter.Seq2[heldRow, dedupe.Entry] {
	return func(yield func(heldRow, dedupe.Entry) bool) {
		for i := firstPage; i < endPage; i++ {
			page := &c.pages[i]
			for offset := 0; offset < len(page.data); {
				entry, _, next := page.read(offset)
				if !yield(heldRow{uint32(i), uint32(offset)}, entry) {
					return
				}
				offset = next
			}
		}
	}
}

// heldRows ranks the rows, most frequent first.
func (c *counter) heldRows() iter.Seq[[]heldRow] {
	if 0 < c.plan.Top && c.plan.Top <= mostPicked {
		const mostGoroutines = 8
		return slices.Chunk(c.pickTop(min(c.plan.Input.Jobs, mostGoroutines)), rankedBatch)
	}
	sorter := newCountSorter(c.heldCount)
	c.eachCount(0, len(c.pages), func(_ heldRow, count int64) { sorter.add(count) })

	ranked := make([]heldRow, min(cmp.Or(c.plan.Top, c.heldCount), c.heldCount))
	nextRank := sorter.ranks() // for the rows in the order in which they were added
	for row := range c.entries(0, len(c.pages)) {
		if rank := nextRank(); rank < len(ranked) {
			ranked[rank] = row
		}
	}
	return slices.Chunk(ranked, rankedBatch)
}

func (c *counter) render(b *batch, from, to int, builder *rows.Builder) {
	f := &b.unpacked
	for i := from; i < to; i++ {
		// A row is loaded before its entry is needed, to load that in turn.
		farAhead := b.ranked[min(i+2*lookAhead, len(b.ranked)-1)]
		simd.PrefetchByte(&c.pages[farAhead.page].data[farAhead.offset])
		ahead := b.ranked[min(i+lookAhead, len(b.ranked)-1)]
		entry, _, _ := c.pages[ahead.page].read(int(ahead.offset))
		c.table.Prefetch(entry)

		row := b.ranked[i]
		page := &c.pages[row.page]
		entry, packed, _ := page.read(int(row.offset))
		if packed[0] == plainMark {
			var plain plainFinding
			plain.unpack(packed)
			plainRenderer{c.plan, c.table}.add(b, &plain, packed, entry, &c.chunks[page.chunk].place, c.table.Total(entry).Count)
			continue
		}
		keyHost := c.table.Text(entry)
		if !c.plan.Records.By.isEmpty() {
			keyHost = withoutGroup(keyHost)
		}
		f.Unpack(packed, keyHost)
		b.addRow(builder.BuildCounted(f, &c.chunks[page.chunk].place, c.totalOf(entry)))
	}
}

func (c *counter) totalOf(entry dedupe.Entry) column.Total {
	tally := c.table.Total(entry)
	total := column.Total{Count: tally.Count, Times: tally.Times}
	if c.plan.Schema.Needs().Has(column.NeedsLast) {
		last := sort.Search(len(c.chunks), func(i int) bool { return c.chunks[i].position >= tally.Last })
		total.Last = c.chunks[last].place.Below(tally.LastLine)
	}
	return total
}
