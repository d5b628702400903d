package engine

import (
	"iter"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A collector carries out a Collection. It has a step in each stage after the scan.
type collector interface {
	// merge sees each batch in source order, and may hold its findings back.
	merge(b *batch) error
	// heldRows yields what was held back, once every batch has been merged.
	heldRows() iter.Seq[[]heldRow]
	// render adds the rows for some of a batch's findings or ranked rows to its output. Many workers call it at once.
	render(b *batch, from, to int, builder *rows.Builder)
}

// newTable returns the table that suits a plan's collector.
func newTable(plan *Plan) *dedupe.Table {
	switch needs := plan.Schema.Needs(); {
	case plan.Collect != CollectCounts:
		return dedupe.New(dedupe.NoTallies)
	case needs.Has(column.NeedsTimes):
		return dedupe.New(dedupe.CountsAndTimes)
	case needs.Has(column.NeedsLast):
		return dedupe.New(dedupe.CountsAndLast)
	}
	return dedupe.New(dedupe.Counts)
}

func newCollector(plan *Plan, memory *budget.Budget, table *dedupe.Table) collector {
	if plan.Collect == CollectCounts {
		return &counter{plan: plan, memory: memory, table: table}
	}
	if plan.Collect == CollectRecords {
		return &recordCollector{noCells: plan.Schema.NewCells(), format: plan.Records.AppendFormat}
	}
	return &streamer{table: table, plain: plainRenderer{plan, table}, shown: plan.Shown, withRepeats: plan.Collect == CollectAll}
}

// A streamer is the collector whose rows go out as their chunks are merged.
type streamer struct {
	table       *dedupe.Table
	plain       plainRenderer
	shown       record.Set[record.Status]
	withRepeats bool
}

func (*streamer) merge(*batch) error { return nil }

func (*streamer) heldRows() iter.Seq[[]heldRow] { return func(func([]heldRow) bool) {} }

func (s *streamer) render(b *batch, from, to int, builder *rows.Builder) {
	for i := from; i < to; i++ {
		s.table.Prefetch(b.findings[min(i+lookAhead, len(b.findings)-1)].entry)
		f := &b.findings[i]
		isRepeat := !s.table.IsFirstAt(f.entry, b.position)
		reason := f.reason
		switch {
		case f.key == unclaimed:
		case isRepeat && !s.withRepeats:
			continue
		case isRepeat:
			reason = reason.OfRepeat()
		case reason == record.NoReason:
			b.acceptedFirsts++
		}
		switch {
		case f.full == isPlain:
			s.plain.add(b, &f.plain, b.store, f.entry, &b.place, 0)
		case s.shown.Has(reason.Status()):
			b.addRow(builder.Build(&b.full[f.full], &b.place, isRepeat))
		}
	}
}
