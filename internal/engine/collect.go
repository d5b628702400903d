package engine

import (
	"iter"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A collector carries out a Collection. It has a step in each stage.
type collector interface {
	// sift takes the sifter's hits to keys and findings. Many workers call it at once.
	sift(s *sifter)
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
		return &recordCollector{noCells: plan.Schema.NewCells()}
	}
	stream := streamer{table: table, shown: plan.Shown}
	if plan.Collect == CollectAll {
		stream.withRepeats = true
		return &allCollector{stream}
	}
	if plan.Collect == CollectOpenFirsts {
		return &openFirstCollector{stream}
	}
	return &firstCollector{stream}
}

// A firstCollector gives the first occurrence of each key.
type firstCollector struct{ streamer }

func (*firstCollector) sift(s *sifter) {
	b := s.batch
	for _, u := range s.unknown {
		v := s.verdictOf(u)
		if !v.dropped && !v.isKeyedBy(b.position) {
			s.judgeAndKey(u, v)
		}
		if !v.dropped {
			b.occurrences[v.reason]++
		}
	}
	s.takeFindings(false)
}

// An openFirstCollector is a firstCollector in which a host within a secret claims no key, so that its first open occurrence is given too.
// Whether a secret that follows the open occurrence is given depends on timing, so the sink must ignore those.
type openFirstCollector struct{ streamer }

func (*openFirstCollector) sift(s *sifter) {
	b := s.batch
	for _, u := range s.unknown {
		v := s.verdictOf(u)
		if !v.dropped && !v.isKeyedBy(b.position) {
			switch verdict := s.judgeHit(u, v); {
			case verdict.Gate == record.BaselineGate && s.isInSecret(u.hit):
				s.pending = append(s.pending, pendingHit{hit: u.hit, key: unclaimed, reason: v.reason})
			case verdict.Kept:
				s.keyHit(u, v)
			}
		}
		if !v.dropped {
			b.occurrences[v.reason]++
		}
	}
	s.takeFindings(false)
}

// An allCollector gives every occurrence.
type allCollector struct{ streamer }

func (*allCollector) sift(s *sifter) {
	b, unknown := s.batch, s.unknown
	for hit := range int32(len(s.hits)) {
		if isKnown := len(unknown) == 0 || unknown[0].hit != hit; isKnown {
			reason := s.hits[hit].UsualReason()
			s.pending = append(s.pending, pendingHit{hit: hit, key: noKey, reason: reason, isNormal: reason == record.NoReason})
			continue
		}
		u := unknown[0]
		unknown = unknown[1:]
		v := s.verdictOf(u)
		switch {
		case v.dropped:
		case v.isKeyedBy(b.position):
			s.pending = append(s.pending, pendingHit{hit: hit, key: noKey, reason: v.reason})
		default:
			s.judgeAndKey(u, v)
		}
		if !v.dropped {
			b.occurrences[v.reason]++
		}
	}
	s.takeFindings(true)
}

// A streamer is the later steps of a collector whose rows go out as their chunks are merged.
type streamer struct {
	table       *dedupe.Table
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
		if s.shown.Has(reason.Status()) {
			b.addRow(builder.Build(&f.row, &b.place, isRepeat))
		}
	}
}
