// Package host takes a host as it was written to its normal form and class.
package host

import (
	"net/netip"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// DNS limits, in bytes.
const (
	MaxName  = 253
	maxLabel = 63
)

// Origin is the kind of text that a host came from, where that changes its reading.
type Origin uint8

// The origins.
const (
	NetworkURL Origin = iota // read as the URL Standard says
	OtherURL                 // under a scheme whose authority need not be a machine
	Email                    // numbers are an address only as four decimal parts
	Bare                     // so too here
)

// A Host is a classified host.
type Host struct {
	// Name is the normal form, empty if the host is rejected. It is valid until
	// the next Resolve, and may be the bytes that were passed in.
	Name   []byte
	Type   record.HostType
	Reason record.Reason
	// The offsets in Name of a domain or local name. Domain and PrivateDomain are
	// -1 where the name is itself a suffix.
	Suffix, Domain, PrivateDomain int
	Listed, PrivateRule           bool
}

// A Resolver classifies hosts. It is not safe for concurrent use.
type Resolver struct {
	List    *trie.Trie
	Private bool // use the list's private section
	NoSplit bool // a Host's offsets are not needed, which may save finding them
	Vector  bool // use the vector kernels
	buffer  []byte
	endings Endings
	names   *simd.Set
}

// Resolve classifies raw, whose escapes are already undone. doubt is what the
// text around the host has against it, if anything; a fault in the host comes first.
func (r *Resolver) Resolve(h *Host, raw []byte, origin Origin, doubt record.Reason) {
	if r.isPlainDomain(raw) && ReadsAsWritten(raw, origin, doubt) {
		r.Accept(h, raw)
		return
	}
	*h = Host{}
	switch {
	case doubt == record.MultipleAt || doubt == record.NoBase || doubt == record.TooLong || doubt == record.NotAnAddress:
		h.Reason = doubt
	case len(raw) == 0:
		h.Reason = record.EmptyHost
	case raw[0] == '[':
		r.resolveLiteral(h, view.String(raw), origin)
	default:
		r.resolveName(h, raw, origin)
	}
	if doubt != record.NoReason && h.Reason.Status() != record.Rejected {
		h.Reason = doubt
	}
	if h.Reason.Status() == record.Rejected {
		*h = Host{Reason: h.Reason}
	}
}

// Accept is Resolve for a name that is known to be accepted, and in its normal form.
func (r *Resolver) Accept(h *Host, name []byte) {
	*h = Host{} // and not one literal, which is built aside and then copied
	if h.Name, h.Type, h.Listed = name, record.DomainHost, true; !r.NoSplit {
		r.split(h, view.String(name))
	}
}

func (r *Resolver) resolveName(h *Host, raw []byte, origin Origin) {
	var lastLabel int
	if h.Name, lastLabel, h.Reason = r.normalize(raw); h.Reason != record.NoReason {
		if isRange := raw[0] == '~' || '0' <= raw[0] && raw[0] <= '9'; origin == Email && isRange && !KnownEnding(r.List, LastLabel(raw)) {
			h.Reason = record.NotAnAddress // pkg@~1.2, pkg@1.*
		}
		return
	}
	name := view.String(h.Name)
	switch {
	case origin == OtherURL && lastLabel == 0 && name != "localhost":
		h.Type, h.Reason = record.OpaqueHostType, record.OpaqueHost
	case isNumber(name[lastLabel:]):
		r.resolveIPv4(h, name, origin)
	default:
		r.split(h, name)
		h.classify(name, lastLabel)
		if origin == Email && (h.Reason == record.UnlistedSuffix || isVersionedFile(name)) {
			h.Reason = record.NotAnAddress
		} else if origin == OtherURL && h.Reason == record.NoReason && IsReversed(name) {
			h.Reason = record.AmbiguousName // android-app://com.google.android.gm
		}
	}
}

func (r *Resolver) split(h *Host, name string) {
	found := r.List.Lookup(name)
	split := found.ICANN
	if r.Private {
		split, h.PrivateRule = found.Private, found.PrivateRule
	}
	h.Suffix, h.Domain, h.PrivateDomain, h.Listed = split.Suffix, split.Domain, found.Private.Domain, found.Listed
}

func (h *Host) classify(name string, lastLabel int) {
	switch {
	case lastLabel == 0 || isHomeArpa(name) || !h.Listed && isPrivateUse(name[lastLabel:]):
		h.Type, h.Reason = record.LocalHost, record.LocalName
	case !h.Listed:
		h.Type, h.Reason = record.DomainHost, record.UnlistedSuffix
	default:
		h.Type = record.DomainHost
	}
}

// StripWWW drops a leading www or www0…www9 label, unless only a suffix would remain.
func (h *Host) StripWWW() {
	n := WWWLength(h.Name)
	if n == 0 || h.Domain < n {
		return
	}
	h.Name, h.Suffix, h.Domain = h.Name[n:], h.Suffix-n, h.Domain-n
	h.PrivateDomain = max(h.PrivateDomain-n, -1)
}

// Addr returns the address of an IP host.
func (h *Host) Addr() (netip.Addr, bool) {
	if h.Reason != record.IPAddress {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(view.String(h.Name))
	return addr, err == nil
}

// KeyLevel is what makes two accepted hosts the same.
type KeyLevel uint8

// The levels, in the order of KeyNames.
const (
	ByHost KeyLevel = iota
	ByDomain
	BySuffix
)

// KeyNames holds the spelling of each KeyLevel.
var KeyNames = [...]string{"host", "domain", "suffix"}

// Key returns the part of the name that is compared. It is all of it for a host
// that is not accepted, or that has no registrable domain to go by.
func (h *Host) Key(level KeyLevel) []byte {
	switch {
	case h.Reason != record.NoReason:
	case level == BySuffix:
		return h.Name[h.Suffix:]
	case level == ByDomain:
		return h.Name[max(h.Domain, 0):]
	}
	return h.Name
}

// RepeatSentences holds the rejection_reason of a duplicate at each KeyLevel.
var RepeatSentences = [...]string{record.Reasons[record.Repeat].Sentence, "Duplicate registrable domain", "Duplicate public suffix"}
