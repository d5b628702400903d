package scan

import (
	"cmp"
	"iter"
	"slices"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A counter holds each key's first row until the counts are complete.
type counter struct {
	findings [][]rows.Finding
	places   []*rows.Place // of every chunk that has a candidate, in order
}

// keep takes a batch's first occurrences from it.
func (c *counter) keep(b *batch, p *pipeline) error {
	if b.seen != [len(record.Reasons)]int64{} {
		c.places = append(c.places, b.place)
	}
	size := 0
	kept := slices.DeleteFunc(b.findings, func(f rows.Finding) bool {
		first := f.Entry.FirstAt(b.place.At)
		if first && f.Reason == record.NoReason {
			b.firsts++
		}
		if first = first && p.shown.has(f.Reason.Status()); first {
			size += len(f.Text) + len(f.Host)
		}
		return !first
	})
	if b.findings = b.findings[:0]; len(kept) == 0 {
		return nil
	}
	if err := p.memory.Reserve(int64(size+(findingSize+16)*len(kept)), "the rows to count"); err != nil {
		return err
	}
	kept, store := slices.Clone(kept), make([]byte, 0, size)
	for i := range kept {
		store = kept[i].MoveTo(store)
	}
	c.findings = append(c.findings, kept)
	return nil
}

// ranked yields the findings, most frequent first, in slices that are reused.
func (c *counter) ranked(top int) iter.Seq[[]rows.Finding] {
	type rank struct {
		count        int64
		batch, index int32
	}
	var ranks []rank
	for batch, findings := range c.findings {
		for i := range findings {
			count, _, _ := findings[i].Entry.Total()
			ranks = append(ranks, rank{count, int32(batch), int32(i)})
		}
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		if a.count != b.count {
			return cmp.Compare(b.count, a.count)
		}
		return cmp.Or(int(a.batch-b.batch), int(a.index-b.index))
	})
	if top > 0 {
		ranks = ranks[:min(top, len(ranks))]
	}
	return func(yield func([]rows.Finding) bool) {
		var findings []rows.Finding
		for part := range slices.Chunk(ranks, 2048) {
			findings = findings[:0]
			for _, r := range part {
				findings = append(findings, c.findings[r.batch][r.index])
			}
			if !yield(findings) {
				return
			}
		}
	}
}

// placeAt returns the place of the chunk at a position.
func (c *counter) placeAt(at dedupe.Position) *rows.Place {
	i, _ := slices.BinarySearchFunc(c.places, at, func(p *rows.Place, at dedupe.Position) int { return cmp.Compare(p.At, at) })
	return c.places[i]
}
