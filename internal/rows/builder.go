package rows

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A Builder makes rows. It is not safe for concurrent use.
type Builder struct {
	judge  *policy.Judge
	wanted record.Columns
	redact bool
	parts  parse.Parts
	row    record.Row

	lastSource record.Cell
}

// NewBuilder returns a Builder that fills in at least the wanted cells.
func NewBuilder(rules *policy.Rules, wanted record.Columns, redact bool) *Builder {
	return &Builder{judge: policy.NewJudge(rules, wanted&^keyColumns != 0), wanted: wanted, redact: redact}
}

var (
	keyColumns  = record.SetOf(record.Key, record.Count)
	urlColumns  = record.SetOf(record.Scheme, record.Userinfo, record.Port, record.Path, record.Query, record.Fragment, record.Relation)
	moreColumns = record.SetOf(record.Offset, record.EndOffset, record.Line, record.Subdomain, record.DomainLabel, record.PrivateDomain,
		record.HostTypeColumn, record.SuffixSection, record.ReasonCode, record.ViaColumn, record.Pattern)
)

func text(b []byte) record.Cell { return record.Cell{Text: view.String(b)} }

// word is a cell for one of domscan's own words.
func word(s string) record.Cell { return record.Cell{Text: s, Verbatim: true} }

// name is a cell for a normalized DNS name or a part of one.
func name(s string) record.Cell { return record.Cell{Text: s, Verbatim: s != "" && s[0] != '-'} }

// hostCell is name for any kind of host. An opaque one may hold any byte.
func hostCell(h *host.Host, s string) record.Cell {
	if h.Type == record.OpaqueHostType {
		return record.Cell{Text: s}
	}
	return name(s)
}

// Build returns the row of a finding, which is valid until the next call.
func (b *Builder) Build(f *Finding, repeat bool) *record.Row {
	verdict := b.judge.Rejudge(&f.Hit, f.Normal)
	h, row := &b.judge.Host, &b.row
	if row.Reason, row.Gate = h.Reason, verdict.Gate; repeat && h.Reason == record.NoReason {
		row.Reason = record.Repeat
	}
	row.Cells[record.Key] = b.key(f, h)
	if b.wanted&^keyColumns != 0 {
		b.fillDefault(f, h)
	}
	if b.wanted&moreColumns != 0 {
		b.fillMore(f, h)
		row.Cells[record.Pattern] = record.Cell{Text: verdict.Pattern}
	}
	if b.wanted&urlColumns != 0 || b.redact && b.wanted&NeedsMatch != 0 {
		b.fillParts(f)
	}
	if b.redact {
		b.redactRow(f, h)
	} else if b.judge.Gated() && b.wanted&NeedsMatch != 0 {
		b.maskPasswords(f)
	}
	return row
}

// SetTotal fills in the cells that --count adds.
func (b *Builder) SetTotal(count int64, last *Place, line int32) {
	cells := &b.row.Cells
	cells[record.Count], cells[record.LastSource], cells[record.LastRow] = record.Number(count), b.source(last), last.Row(line)
}

func (b *Builder) source(p *Place) record.Cell {
	if b.redact {
		return record.Number(p.Number)
	}
	if b.lastSource.Text != p.Source {
		b.lastSource = record.Cell{Text: p.Source, Verbatim: strings.Trim(p.Source, host.NameBytes+"/") == "" && !strings.HasPrefix(p.Source, "-")}
	}
	return b.lastSource
}

func (b *Builder) key(f *Finding, h *host.Host) record.Cell {
	switch {
	case len(h.Name) > 0:
		return hostCell(h, view.String(h.Key(b.judge.Key)))
	case b.judge.Lines && !b.judge.Gated(): // a blank, so that the list still pastes beside its input
		return record.Cell{}
	}
	return text(f.Host)
}

func (b *Builder) fillDefault(f *Finding, h *host.Host) {
	cells, normalized := &b.row.Cells, view.String(h.Name)
	cells[record.Source], cells[record.SourceRow] = b.source(f.Place), f.Place.Row(f.Line)
	if b.wanted&NeedsMatch != 0 {
		cells[record.OriginalMatch] = text(f.Text[f.Start:f.End])
	}
	cells[record.CandidateType] = word(record.KindNames[f.Kind])
	if cells[record.FullHost] = text(f.Host); h.Reason == record.NoBase {
		cells[record.FullHost] = record.Cell{}
	} else if len(normalized) == len(f.Host) && normalized == view.String(f.Host) {
		cells[record.FullHost] = hostCell(h, normalized)
	}
	cells[record.NormalizedHost] = hostCell(h, normalized)
	var domain, suffix string
	if h.Reason == record.NoReason {
		if suffix = normalized[h.Suffix:]; h.Domain >= 0 {
			domain = normalized[h.Domain:]
		}
	}
	cells[record.RegistrableDomain], cells[record.PublicSuffix] = name(domain), name(suffix)
	cells[record.UnicodeHost] = record.Cell{Text: idn.ToUnicode(normalized)}
	cells[record.StatusColumn] = word(record.StatusNames[b.row.Reason.Status()])
	cells[record.RejectionReason] = word(record.Reasons[b.row.Reason].Sentence)
	if b.row.Reason == record.Repeat {
		cells[record.RejectionReason] = word(host.RepeatSentences[b.judge.Key])
	}
}

func (b *Builder) fillMore(f *Finding, h *host.Host) {
	cells, normalized, offset := &b.row.Cells, view.String(h.Name), f.Place.Offset+int64(f.Shift)
	cells[record.Offset], cells[record.EndOffset] = record.Number(offset+int64(f.Start)), record.Number(offset+int64(f.End))
	if b.wanted.Has(record.Line) {
		cells[record.Line] = text(f.Text)
	}
	var subdomain, label, private, section string
	if h.Reason == record.NoReason && h.Domain >= 0 {
		subdomain, label = strings.TrimSuffix(normalized[:h.Domain], "."), normalized[h.Domain:h.Suffix-1]
	}
	if h.Reason == record.NoReason && h.PrivateDomain >= 0 {
		private = normalized[h.PrivateDomain:]
	}
	switch {
	case h.Type != record.DomainHost && h.Type != record.LocalHost:
	case h.PrivateRule:
		section = "private"
	case h.Listed:
		section = "icann"
	default:
		section = "unlisted"
	}
	cells[record.Subdomain], cells[record.DomainLabel], cells[record.PrivateDomain] = name(subdomain), name(label), name(private)
	cells[record.HostTypeColumn], cells[record.SuffixSection] = word(record.HostTypeNames[h.Type]), word(section)
	cells[record.ReasonCode], cells[record.ViaColumn] = word(record.Reasons[b.row.Reason].Code), word(f.Via.String())
}

func (b *Builder) fillParts(f *Finding) {
	cells, p := &b.row.Cells, &b.parts
	if p.Read(f.Text, &f.Hit, b.judge.DecoderFor(&f.Hit)); f.afterMailto || f.Kind == record.Email && f.Authority > f.Start {
		p.Scheme = "mailto"
	}
	cells[record.Relation] = record.Cell{}
	if base := b.judge.Base; base != nil && (f.Kind == record.URL || f.Kind == record.RelativeURL) {
		cells[record.Relation] = word(base.Relate(&f.Hit, p, &b.judge.Written))
	}
	cells[record.Scheme], cells[record.Userinfo] = record.Cell{Text: p.Scheme}, record.Cell{Text: p.Userinfo}
	cells[record.Path], cells[record.Query], cells[record.Fragment] = record.Cell{Text: p.Path}, record.Cell{Text: p.Query}, record.Cell{Text: p.Fragment}
	cells[record.Port] = record.Cell{Number: int64(p.Port), IsNumber: p.Port != parse.NoPort}
}
