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

type patterns []pattern

func parsePatterns(written []string) patterns {
	var all patterns
	for _, one := range written {
		all = append(all, parsePattern(one))
	}
	return all
}

func (all patterns) match(host string) bool {
	address, _ := netip.ParseAddr(host) // a name gives the invalid address
	return slices.ContainsFunc(all, func(p pattern) bool { return p.matches(host, address) })
}

// rules are the filters and gates.
type rules struct {
	types                 []Type
	match, exclude, allow patterns
}

func newRules(o *Options) *rules {
	return &rules{o.Types, parsePatterns(o.Match), parsePatterns(o.Exclude), parsePatterns(o.Allow)}
}

// prints reports whether a candidate gives a row.
func (r *rules) prints(kind Type, v verdict) bool {
	isNamed := func(p pattern) bool { return v.host == "" && strings.EqualFold(p.written, v.written) }
	if !r.keeps(kind, v.filtered) || slices.ContainsFunc(r.exclude, isNamed) {
		return false
	}
	return len(r.allow) == 0 || r.failsAllow(kind, v)
}

func (r *rules) keeps(kind Type, host string) bool {
	isOfType := len(r.types) == 0 || slices.Contains(r.types, kind)
	isMatched := len(r.match) == 0 || r.match.match(host)
	return isOfType && isMatched && !r.exclude.match(host)
}

func (r *rules) failsAllow(kind Type, v verdict) bool {
	switch v.reason {
	case Accepted, IPAddress, LocalName, UnlistedSuffix:
		return !r.allow.match(v.host)
	case AmbiguousName:
		return v.doubt == byPlace && !r.allow.match(v.host)
	case OpaqueHost, NoBase:
		return false
	case InvalidEncoding:
		return true
	default: // rejected
		return kind == TypeURL
	}
}
