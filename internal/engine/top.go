package engine

import (
	"cmp"
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/dedupe"
)

// mostPicked is the largest --top for which picking the rows is faster than ranking all of them.
const mostPicked = 1 << 10

// A countedRow is a held row with its key's count.
type countedRow struct {
	heldRow
	count int64
}

// pickTop returns the most frequent rows. Each goroutine picks among some of the pages.
func (c *counter) pickTop(goroutines int) []heldRow {
	picks := make([][]countedRow, goroutines)
	var group sync.WaitGroup
	pick := func(i int) { picks[i] = c.pickAmong(i*len(c.pages)/goroutines, (i+1)*len(c.pages)/goroutines) }
	for i := 1; i < goroutines; i++ {
		group.Go(func() { pick(i) })
	}
	pick(0)
	group.Wait()
	var top []heldRow
	for _, row := range mostFrequent(slices.Concat(picks...), c.plan.Top) {
		top = append(top, row.heldRow)
	}
	return top
}

func (c *counter) pickAmong(firstPage, endPage int) (picked []countedRow) {
	var toBeat int64
	c.eachCount(firstPage, endPage, func(row heldRow, count int64) {
		if count <= toBeat { // of equal counts, the earlier row wins
			return
		}
		picked = append(picked, countedRow{row, count})
		if len(picked) == 2*c.plan.Top {
			picked = mostFrequent(picked, c.plan.Top)
			toBeat = picked[len(picked)-1].count
		}
	})
	return picked
}

// mostFrequent sorts rows, of which those with equal counts are in source order, and keeps the first n.
func mostFrequent(rows []countedRow, n int) []countedRow {
	slices.SortStableFunc(rows, func(a, b countedRow) int { return cmp.Compare(b.count, a.count) })
	return rows[:min(n, len(rows))]
}

// eachCount visits the rows of some pages in source order, with their keys' counts.
func (c *counter) eachCount(firstPage, endPage int, visit func(heldRow, int64)) {
	var waiting [lookAhead]struct { // prefetched, and not yet looked at
		row   heldRow
		entry dedupe.Entry
	}
	seen := 0
	for row, entry := range c.entries(firstPage, endPage) {
		c.table.Prefetch(entry)
		w := &waiting[seen%lookAhead]
		if seen >= lookAhead {
			visit(w.row, c.table.Total(w.entry).Count)
		}
		w.row, w.entry = row, entry
		seen++
	}
	for i := max(seen-lookAhead, 0); i < seen; i++ {
		w := &waiting[i%lookAhead]
		visit(w.row, c.table.Total(w.entry).Count)
	}
}
