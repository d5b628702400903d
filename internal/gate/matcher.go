package gate

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// A Matcher says which pattern denies a host, and which denied names one view holds. It is not safe for concurrent use.
type Matcher struct {
	patterns     *pattern.Set
	hasAddresses bool
	resolver     host.Resolver
	hitResolver  host.Resolver // since a hit's host may lie in its memory while the other is at work

	lastWhole wholeName
	found     []match
	starts    []int
	joined    []byte
}

// A match is a denied name or address at text[start:end].
type match struct {
	start, end int
	kind       record.Kind
	origin     host.Origin
	pattern    pattern.Hit
}

// NewMatcher returns a Matcher.
func NewMatcher(patterns *pattern.Set, list *trie.Trie) *Matcher {
	resolver := host.Resolver{List: list, Vector: simd.Enabled()}
	return &Matcher{patterns: patterns, hasAddresses: patterns.HasAddresses(), resolver: resolver, hitResolver: resolver}
}

// Denies returns the pattern that denies a candidate's host, which was written as raw. A
// rejected one, such as *.example.org or that of example.org:${PORT}, is searched like any text.
func (m *Matcher) Denies(h *host.Host, raw []byte) (denied pattern.Hit, ok bool) {
	switch {
	case h.Reason.Status() == record.Rejected:
		return m.deniesPart(raw)
	case record.Reasons[h.Reason].Gates == record.NoGates:
		return pattern.Hit{}, false
	}
	return m.deniesHost(h)
}

// DeniesHit is Denies for a hit. isValid says that its host is not rejected.
func (m *Matcher) DeniesHit(hit *lex.Hit) (isDenied, isValid bool) {
	var h host.Host
	m.hitResolver.Resolve(&h, hit.Host, hit.Origin, hit.ContextReason)
	_, isDenied = m.Denies(&h, hit.Host)
	return isDenied, h.Reason.Status() != record.Rejected
}

// deniesHost also sees the address that a name in a reverse lookup stands for.
func (m *Matcher) deniesHost(h *host.Host) (denied pattern.Hit, ok bool) {
	if denied, ok := m.patterns.Match(h); ok || !m.hasAddresses {
		return denied, ok
	}
	if address, ok := host.ReverseLookup(h.Name); ok {
		return m.deniesAddress(address, host.Bare)
	}
	return pattern.Hit{}, false
}

func (m *Matcher) deniesPart(raw []byte) (denied pattern.Hit, ok bool) {
	if found := m.everyMatch(raw); len(found) > 0 {
		return found[0].pattern, true
	}
	return m.deniesAddress(raw, host.NetworkURL) // as in http://3221225991:${PORT}/
}

// deniesName judges a name whose first labels are faulty or missing as any name under its longest sound parent.
func (m *Matcher) deniesName(name []byte) (denied pattern.Hit, ok bool) {
	const anyLabel = "_unread" // which no pattern names
	var h host.Host
	if len(name) <= 2*host.MaxName { // or it is surely too long
		m.resolver.Resolve(&h, name, host.Bare, record.NoReason)
	}
	parent := name[max(len(name)+len(anyLabel)-host.MaxName, 0):]
	for len(h.Name) == 0 {
		dot := bytes.IndexByte(parent, '.')
		if dot < 0 || h.Reason == record.InvalidIP {
			return pattern.Hit{}, false
		}
		m.joined = append(append(m.joined[:0], anyLabel...), parent[dot:]...)
		m.resolver.Resolve(&h, m.joined, host.Bare, record.NoReason)
		parent = parent[dot+1:]
	}
	if h.Reason == record.IPAddress { // see addressesIn
		return pattern.Hit{}, false
	}
	return m.deniesHost(&h)
}

// An anchor is a byte in or just before what may be a match.
type anchor struct {
	at     int32
	isIPv6 bool
}

// matchesAt returns the matches around some anchors, which are in order. They are valid until the next call.
func (m *Matcher) matchesAt(text []byte, anchors []anchor) []match {
	m.found = m.found[:0]
	namesEnd, ipv6End := 0, 0
	for _, a := range anchors {
		switch at := int(a.at); {
		case a.isIPv6 && at >= ipv6End:
			ipv6End = m.matchIPv6(text, at)
		case !a.isIPv6 && at >= namesEnd:
			namesEnd = m.matchRun(text, at)
		}
	}
	return m.found
}

// everyMatch is matchesAt without a prefilter. It defines what a view holds.
func (m *Matcher) everyMatch(text []byte) []match {
	m.found = m.found[:0]
	for at := 0; at < len(text); {
		at = max(m.matchRun(text, at), at+1)
	}
	for at := 0; at < len(text) && m.hasAddresses; at++ {
		if text[at] == ':' {
			at = m.matchIPv6(text, at) - 1
		}
	}
	slices.SortStableFunc(m.found, func(a, b match) int { return a.start - b.start })
	return m.found
}
