package host

import (
	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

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

// Resolve classifies raw, whose escapes are already undone. contextReason is what the
// text around the host has against it, if anything; a fault in the host comes first.
func (r *Resolver) Resolve(h *Host, raw []byte, origin Origin, contextReason record.Reason) {
	if r.isPlainDomain(raw) && ReadsAsWritten(raw, origin, contextReason) {
		r.Accept(h, raw)
		return
	}
	*h = Host{}
	switch {
	case record.Reasons[contextReason].NoHost:
		h.Reason = contextReason
	case len(raw) == 0:
		h.Reason = record.EmptyHost
	case raw[0] == '[':
		r.resolveLiteral(h, view.String(raw), origin)
	default:
		r.resolveName(h, raw, origin)
	}
	if contextReason != record.NoReason && h.Reason.Status() != record.Rejected {
		h.Reason = contextReason
	}
	if h.Reason.Status() == record.Rejected {
		*h = Host{Reason: h.Reason}
	}
}

// Accept is Resolve for a name that is known to be accepted, and in its normal form.
func (r *Resolver) Accept(h *Host, name []byte) {
	*h = Host{} // and not one literal, which is built aside and then copied
	h.Name = name
	h.Type = record.DomainHost
	h.Listed = true
	if !r.NoSplit {
		r.split(h, view.String(name))
	}
}

func (r *Resolver) resolveName(h *Host, raw []byte, origin Origin) {
	normal, lastLabel, fault := r.normalize(raw)
	if fault != record.NoReason {
		h.Reason = fault
		if origin == Email && r.isVersionRange(raw) {
			h.Reason = record.NotAnAddress
		}
		return
	}
	h.Name = normal
	name := view.String(normal)
	isOneLabel := lastLabel == 0
	switch {
	case origin == OtherURL && isOneLabel && name != "localhost":
		h.Type = record.OpaqueHostType
		h.Reason = record.OpaqueHost
	case isNumber(name[lastLabel:]):
		r.resolveIPv4(h, name, origin)
	default:
		r.split(h, name)
		h.classify(name, lastLabel)
		h.applyOrigin(name, origin)
	}
}

// isVersionRange reports whether what follows an @ is like that of pkg@~1.2 or pkg@1.*.
func (r *Resolver) isVersionRange(raw []byte) bool {
	return (raw[0] == '~' || ascii.IsDigit(raw[0])) && !KnownEnding(r.List, LastLabel(raw))
}

func (r *Resolver) split(h *Host, name string) {
	found := r.List.Lookup(name)
	split := found.ICANN
	if r.Private {
		split = found.Private
		h.PrivateRule = found.PrivateRule
	}
	h.Suffix = split.Suffix
	h.Domain = split.Domain
	h.PrivateDomain = found.Private.Domain
	h.Listed = found.Listed
}

// classify tells domains from local names, once the name has been split.
func (h *Host) classify(name string, lastLabel int) {
	switch {
	case lastLabel == 0, isHomeArpa(name), !h.Listed && isPrivateUse(name[lastLabel:]):
		h.Type = record.LocalHost
		h.Reason = record.LocalName
	case !h.Listed:
		h.Type = record.DomainHost
		h.Reason = record.UnlistedSuffix
	default:
		h.Type = record.DomainHost
	}
}

// applyOrigin marks a valid name that, where it was found, is likelier something else.
func (h *Host) applyOrigin(name string, origin Origin) {
	switch origin {
	case Email:
		if h.Reason == record.UnlistedSuffix || classify.IsVersionedFile(name) {
			h.Reason = record.NotAnAddress
		}
	case OtherURL:
		if h.Reason == record.NoReason && classify.IsReversed(name) {
			h.Reason = record.AmbiguousName // android-app://com.google.android.gm
		}
	}
}
