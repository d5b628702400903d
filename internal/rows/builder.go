package rows

import (
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
)

// A Place says where the chunk that a finding was taken from lies.
type Place struct {
	Start  column.Location // of the chunk's own part
	Offset int64           // of the chunk's text in its source
}

// Below returns the location that is a number of lines into the chunk.
func (p *Place) Below(lines int32) column.Location {
	location := p.Start
	location.Line = p.LineBelow(lines)
	return location
}

// LineBelow returns its line.
func (p *Place) LineBelow(lines int32) int64 {
	if p.Start.Line == 0 {
		return 0
	}
	return p.Start.Line + int64(lines)
}

// A Builder makes rows. It is not safe for concurrent use.
type Builder struct {
	rules      *policy.Rules
	judge      *policy.Judge
	schema     *column.Schema
	occurrence column.Occurrence
	openParts  parse.Parts
	row        record.Row
}

// NewBuilder returns a Builder of rows in a schema.
func NewBuilder(rules *policy.Rules, schema *column.Schema) *Builder {
	b := &Builder{rules: rules, schema: schema, judge: policy.NewJudge(rules, schema.Needs().Has(column.NeedsSplit))}
	b.occurrence = column.Occurrence{Host: &b.judge.Host, KeyLevel: rules.Key}
	b.row.Cells = schema.NewCells()
	return b
}

// Build returns the row of a finding, which is valid until the next call.
func (b *Builder) Build(f *Finding, place *Place, isRepeat bool) *record.Row {
	o := &b.occurrence
	verdict := b.judge.Rejudge(&f.Match.Hit, f.IsNormal)
	o.Match = &f.Match
	o.Facts = f.Facts
	o.Location = place.Below(f.Match.Hit.Line)
	o.Start = place.Offset + int64(f.Shift+f.Match.Hit.Start)
	if b.schema.Needs().Has(column.NeedsMatch) {
		o.End = o.Start + int64(f.sizeInInput())
	}
	if b.schema.Needs().Has(column.NeedsRegion) {
		o.Region = column.RegionOf(&f.Match)
	}
	if b.schema.Needs().Has(column.NeedsSecrets) {
		o.IsHostHidden = f.Match.HidesHost(o.Host, b.rules.List)
	}
	o.Pattern = verdict.Pattern
	o.NewKey = verdict.NewKey
	o.Key = b.listedKey()
	o.Reason = o.Host.Reason
	if isRepeat {
		o.Reason = o.Reason.OfRepeat()
	}
	if b.schema.Needs().Has(column.NeedsParts) {
		b.readParts()
	}
	if b.schema.Needs().Has(column.NeedsParts | column.NeedsTrigger) {
		b.readOpenParts()
	}
	b.row.Reason = o.Reason
	b.row.Gate = verdict.Gate
	b.schema.Fill(b.row.Cells, o)
	return &b.row
}

// BuildCounted is Build for the first occurrence of a key that was counted.
func (b *Builder) BuildCounted(f *Finding, place *Place, total column.Total) *record.Row {
	b.occurrence.Total = total
	return b.Build(f, place, false)
}

func (b *Builder) listedKey() []byte {
	switch o := &b.occurrence; {
	case len(o.Host.Name) > 0:
		return o.Host.Key(b.rules.Key)
	case b.rules.Lines && !b.rules.Gated():
		return nil // a blank, so that the list still pastes beside its input
	default:
		return o.Match.Hit.Host
	}
}

func (b *Builder) readParts() {
	o := &b.occurrence
	hit := &o.Match.Hit
	o.Parts.Read(o.Match.Text, hit, b.rules.EscapesFor(hit))
	if o.Match.AfterMailto || parse.HasMailto(hit) {
		o.Parts.Scheme = "mailto"
	}
	o.Relation = ""
	if b.rules.Base != nil && hit.Kind.IsURL() {
		b.rules.Base.Complete(hit, &o.Parts)
		o.Relation = b.rules.Base.Relation(&o.Parts, &b.judge.Written)
	}
}

// readOpenParts reads as much of a URL as comes before its line's mask.
func (b *Builder) readOpenParts() {
	o := &b.occurrence
	cut := o.Match.Hit
	if cut.End <= o.Match.MaskFrom {
		o.OpenParts = &o.Parts
		return
	}
	cut.End = max(o.Match.MaskFrom, cut.Path)
	b.openParts.Read(o.Match.Text, &cut, b.rules.EscapesFor(&cut))
	o.OpenParts = &b.openParts
}
