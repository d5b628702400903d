package oracle

import (
	"net/netip"
	"slices"
	"strings"
)

const (
	wildcard  = "*."
	exactMark = "="
)

// A pattern is a name or a range of addresses.
type pattern struct {
	written     string
	name        string
	self, below bool // whether it matches the name itself, and the names below it
	addresses   netip.Prefix
}

func parsePattern(written string) pattern {
	p := pattern{written: written}
	address, err := netip.ParseAddr(written)
	switch {
	case err == nil:
		address = address.Unmap()
		p.addresses = netip.PrefixFrom(address, address.BitLen())
	case strings.Contains(written, "/"):
		p.addresses = netip.MustParsePrefix(written)
	default:
		name, onlyBelow := strings.CutPrefix(written, wildcard)
		name, onlySelf := strings.CutPrefix(name, exactMark)
		p.name, _ = parseHost(name)
		p.self = !onlyBelow
		p.below = !onlySelf
	}
	return p
}

// matches takes a normalized host and, if it is one, its address.
func (p *pattern) matches(host string, address netip.Addr) bool {
	if address.IsValid() || p.addresses.IsValid() {
		return p.addresses.Contains(address.Unmap())
	}
	if host == p.name {
		return p.self
	}
	return p.below && strings.HasSuffix(host, "."+p.name)
}

// specificity orders the patterns that match one host.
func (p *pattern) specificity() int {
	if p.addresses.IsValid() {
		return p.addresses.Bits()
	}
	if p.self && p.below {
		return 2 * len(p.name)
	}
	return 2*len(p.name) + 1
}

type patterns []pattern

func parsePatterns(written []string) patterns {
	var all patterns
	for _, one := range written {
		all = append(all, parsePattern(one))
	}
	slices.SortStableFunc(all, func(a, b pattern) int { return b.specificity() - a.specificity() })
	return all
}

// match returns the most specific pattern that matches, or "".
func (all patterns) match(host string) string {
	address, _ := netip.ParseAddr(host) // a name gives the invalid address
	for _, p := range all {
		if p.matches(host, address) {
			return p.written
		}
	}
	return ""
}

// rules are the filters and gates.
type rules struct {
	types                       []Type
	match, exclude, deny, allow patterns
}

func newRules(o *Options) *rules {
	return &rules{o.Types, parsePatterns(o.Match), parsePatterns(o.Exclude), parsePatterns(o.Deny), parsePatterns(o.Allow)}
}

// judge reports whether a candidate gives a row, and the pattern that denies it if one does.
func (r *rules) judge(kind Type, v verdict) (deniedBy string, printed bool) {
	isNamed := func(p pattern) bool { return v.host == "" && strings.EqualFold(p.written, v.written) }
	if !r.keeps(kind, v.filtered) || slices.ContainsFunc(r.exclude, isNamed) {
		return "", false
	}
	for _, host := range v.denied {
		deniedBy = r.deny.match(host)
		if deniedBy != "" {
			return deniedBy, true
		}
	}
	if len(r.allow) > 0 {
		return "", r.failsAllow(kind, v)
	}
	return "", len(r.deny) == 0
}

func (r *rules) keeps(kind Type, host string) bool {
	isOfType := len(r.types) == 0 || slices.Contains(r.types, kind)
	isMatched := len(r.match) == 0 || r.match.match(host) != ""
	return isOfType && isMatched && r.exclude.match(host) == ""
}

func (r *rules) failsAllow(kind Type, v verdict) bool {
	switch v.reason {
	case Accepted, IPAddress, LocalName, UnlistedSuffix:
		return r.allow.match(v.host) == ""
	case AmbiguousName:
		return v.doubt == byPlace && r.allow.match(v.host) == ""
	case OpaqueHost, NoBase:
		return false
	case InvalidEncoding:
		return true
	default: // rejected
		return kind == TypeURL
	}
}
