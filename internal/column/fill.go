package column

import (
	"bytes"
	"strconv"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// text is a cell that may hold any byte.
func text(s string) record.Cell { return record.Cell{Text: s} }

// word is a cell for one of domscan's own words.
func word(s string) record.Cell { return record.Cell{Text: s, Verbatim: true} }

// dnsName is a cell for a normalized DNS name or a part of one. A leading "-" must be guarded as a formula.
func dnsName(name []byte) record.Cell {
	return record.Cell{Text: view.String(name), Verbatim: len(name) > 0 && name[0] != '-'}
}

// anyName is dnsName for any kind of host. An opaque one may hold any byte.
func anyName(h *host.Host, name []byte) record.Cell {
	if h.Type == record.OpaqueHostType {
		return text(view.String(name))
	}
	return dnsName(name)
}

// positive is a cell that is empty for 0.
func positive(n int64) record.Cell { return record.Cell{Number: n, IsNumber: n != 0} }

// Where it is.

func source(o *Occurrence) record.Cell { return text(o.Location.Source) }

func sourceRow(o *Occurrence) record.Cell { return positive(o.Location.Line) }

func offset(o *Occurrence) record.Cell { return o.offsetCell(o.Start) }

func endOffset(o *Occurrence) record.Cell { return o.offsetCell(o.End) }

func (o *Occurrence) offsetCell(offset int64) record.Cell {
	if o.Location.IsInDiff {
		return record.Cell{}
	}
	return record.Number(offset)
}

// How it was written.

func originalMatch(o *Occurrence) record.Cell {
	m := o.Match
	return text(view.String(m.Text[m.Hit.Start:m.Hit.End]))
}

func line(o *Occurrence) record.Cell { return text(view.String(o.Match.Text)) }

func candidateType(o *Occurrence) record.Cell { return word(record.KindNames[o.Match.Hit.Kind]) }

func via(o *Occurrence) record.Cell { return word(o.Match.Hit.Via.String()) }

func fullHost(o *Occurrence) record.Cell {
	written := o.Match.Hit.Host
	switch {
	case o.Host.Reason == record.NoBase: // the hit holds the whole relative URL in the place of a host
		return record.Cell{}
	case bytes.Equal(written, o.Host.Name):
		return anyName(o.Host, written)
	}
	return text(view.String(written))
}

// Its host.

func normalizedHost(o *Occurrence) record.Cell { return anyName(o.Host, o.Host.Name) }

func unicodeHost(o *Occurrence) record.Cell { return text(idn.ToUnicode(view.String(o.Host.Name))) }

func hostType(o *Occurrence) record.Cell { return word(record.HostTypeNames[o.Host.Type]) }

func key(o *Occurrence) record.Cell {
	if len(o.Host.Name) == 0 {
		return text(view.String(o.Key))
	}
	return anyName(o.Host, o.Key)
}

// rowKey is equal for just those hosts that the scan takes for the same.
func rowKey(o *Occurrence) record.Cell {
	key := o.Host.KeyOf(o.Match.Hit.Host, o.KeyLevel)
	if o.Host.Reason == record.NoReason {
		return dnsName(key)
	}
	return text(record.Reasons[o.Host.Reason].Code + " " + strconv.QuoteToASCII(view.String(key)))
}

// acceptedFrom returns an accepted host from an offset on. A negative one means that it has no such part.
func acceptedFrom(h *host.Host, start int) record.Cell {
	if h.Reason != record.NoReason || start < 0 {
		return record.Cell{}
	}
	return dnsName(h.Name[start:])
}

func registrableDomain(o *Occurrence) record.Cell { return acceptedFrom(o.Host, o.Host.Domain) }

func publicSuffix(o *Occurrence) record.Cell { return acceptedFrom(o.Host, o.Host.Suffix) }

func privateDomain(o *Occurrence) record.Cell { return acceptedFrom(o.Host, o.Host.PrivateDomain) }

func hasDomain(h *host.Host) bool { return h.Reason == record.NoReason && h.Domain >= 0 }

func subdomain(o *Occurrence) record.Cell {
	if !hasDomain(o.Host) {
		return record.Cell{}
	}
	return dnsName(bytes.TrimSuffix(o.Host.Name[:o.Host.Domain], []byte(".")))
}

func domainLabel(o *Occurrence) record.Cell {
	if !hasDomain(o.Host) {
		return record.Cell{}
	}
	return dnsName(o.Host.Name[o.Host.Domain : o.Host.Suffix-len(".")])
}

func suffixSection(o *Occurrence) record.Cell { return word(o.Host.Section()) }

// The verdict.

func status(o *Occurrence) record.Cell { return word(record.StatusNames[o.Reason.Status()]) }

func reasonCode(o *Occurrence) record.Cell { return word(record.Reasons[o.Reason].Code) }

func rejectionReason(o *Occurrence) record.Cell {
	if o.Reason == record.Repeat {
		return word(host.RepeatSentences[o.KeyLevel])
	}
	if o.Reason == record.AmbiguousName && o.Host.Type == record.IPv4Host {
		return word(record.AmbiguousAddressSentence)
	}
	return word(record.Reasons[o.Reason].Sentence)
}

// A URL's parts.

func scheme(o *Occurrence) record.Cell { return text(o.Parts.Scheme) }

func userinfo(o *Occurrence) record.Cell { return text(o.Parts.Userinfo) }

func port(o *Occurrence) record.Cell {
	if o.Parts.Port == parse.NoPort || o.IsHostHidden { // then it may be a piece of a password too
		return record.Cell{}
	}
	return record.Number(int64(o.Parts.Port))
}

func path(o *Occurrence) record.Cell { return text(o.Parts.Path) }

func query(o *Occurrence) record.Cell { return text(o.Parts.Query) }

func fragment(o *Occurrence) record.Cell { return text(o.Parts.Fragment) }

func relation(o *Occurrence) record.Cell { return word(o.Relation) }

// Its key's total.

func count(o *Occurrence) record.Cell { return positive(o.Total.Count) }

func lastSource(o *Occurrence) record.Cell { return text(o.Total.Last.Source) }

func lastRow(o *Occurrence) record.Cell { return positive(o.Total.Last.Line) }

func yesIf(holds bool) record.Cell {
	if holds {
		return word("yes")
	}
	return record.Cell{}
}
