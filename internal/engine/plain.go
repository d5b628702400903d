package engine

import (
	"encoding/binary"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/view"
)

// An accepted host that is written as its key needs no more judging, and the key table has its text. So under
// Plan.HasPlainRows its finding is only a line and a match, and its row goes to the output without cells.

// A PlainBuffer is the Buffer of a plan that HasPlainRows.
type PlainBuffer interface{ AddPlain(*record.PlainRow) }

// AllowsPlainRows reports whether nothing but the output stands against Plan.HasPlainRows.
func (p *Plan) AllowsPlainRows() bool {
	isFirstOfEachHost := (p.Collect == CollectFirsts || p.Collect == CollectCounts) && p.Rules.KeysAreHosts() && p.Records.By.isEmpty()
	return isFirstOfEachHost && p.Rules.KeepsAllHosts() && p.Schema.Masking() == column.MaskNothing && p.Shown.Has(record.Accepted)
}

// A plainFinding has its match, if the columns need that, at store[start:end].
type plainFinding struct {
	line, start, end int32
	kind             record.Kind
}

// takePlain adds the finding of a pending hit.
func (s *sifter) takePlain(c *pendingHit) {
	b, hit := s.batch, &s.hits[c.hit]
	f := b.newFinding(c.key, record.NoReason)
	f.plain.line, f.plain.kind = hit.Line, hit.Kind
	if s.plan.Schema.Needs().Has(column.NeedsMatch) {
		s.findEnd(hit)
		f.plain.start = int32(len(b.store))
		b.store = append(withRoom(b.store, textRoom), b.chunk.Text[hit.Start:hit.End]...)
		f.plain.end = int32(len(b.store))
	}
}

// plainMark starts a packed plainFinding. No packed rows.Finding starts with it.
const plainMark = 0xFF

func (f *plainFinding) pack(dst, store []byte) []byte {
	dst = binary.AppendVarint(append(dst, plainMark, byte(f.kind)), int64(f.line))
	return append(dst, store[f.start:f.end]...)
}

// unpack sets f to one whose store is packed.
func (f *plainFinding) unpack(packed []byte) {
	const lineAt = 2
	line, size := binary.Varint(packed[lineAt:])
	*f = plainFinding{kind: record.Kind(packed[1]), line: int32(line), start: int32(lineAt + size), end: int32(len(packed))}
}

// A plainRenderer adds the rows of plain findings to a batch.
type plainRenderer struct {
	plan  *Plan
	table *dedupe.Table
}

// add takes a count of 0 unless the scan counts.
func (r plainRenderer) add(b *batch, f *plainFinding, store []byte, entry dedupe.Entry, place *rows.Place, count int64) {
	row := &b.plainRow
	row.Host, row.Count = view.String(r.table.Text(entry)), count
	if rules := &r.plan.Rules; r.plan.Schema.Needs().Has(column.NeedsSplit) {
		split := rules.List.Split(row.Host, rules.Private)
		row.Suffix, row.Domain = split.Suffix, split.Domain
		row.Source, row.Line = place.Start.Source, place.LineBelow(f.line)
		row.Match, row.Kind = store[f.start:f.end], f.kind
	}
	b.plainOutput.AddPlain(row)
	b.rows++
}
