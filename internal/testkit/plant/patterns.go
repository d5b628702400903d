package plant

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// Patterns returns up to n patterns, and at least one. Some match hosts that were
// planted in t, and others narrowly miss them. t must have a host.
func (g *Generator) Patterns(t Text, n int) []string {
	hosts := slices.Clone(t.mentioned)
	for _, item := range t.Items {
		if item.Host != "" {
			hosts = append(hosts, item.Host)
		}
	}
	var patterns []string
	taken := map[string]bool{}
	for range n {
		subject, pattern := g.patternNear(g.pick(hosts...))
		if !taken[subject] {
			taken[subject] = true
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// patternNear returns a pattern, and the normalized name or range that it is about.
func (g *Generator) patternNear(host string) (subject, pattern string) {
	address, err := netip.ParseAddr(host)
	if err == nil {
		return g.rangeNear(address.Unmap())
	}
	name := g.nameNear(host)
	written := name
	switch g.rng.IntN(6) {
	case 0:
		written = strings.ToUpper(name)
	case 1:
		written = name + "."
	case 2, 3:
		written, _ = idna.ToUnicode(name) // it came from ToASCII
	}
	return name, g.pick("", "", "", "*.", "=") + written
}

func (g *Generator) nameNear(host string) string {
	first, parent, hasParent := strings.Cut(host, ".")
	if !hasParent {
		return host
	}
	isEditable := len(first) > 1 && len(first) < maxLabel && !strings.Contains(first, "-")
	switch choice := g.rng.IntN(12); {
	case choice == 0 && isEditable:
		return host[1:] // ends as the host does, but not at a dot
	case choice == 1 && isEditable:
		return "x" + host
	case choice == 2 && isEditable:
		return first[:len(first)-1] + "." + parent
	case choice == 3:
		return "sub." + host
	case choice == 4:
		return first + ".ch"
	case choice == 5:
		return g.nameUnder("net", Accepted).normalized
	case choice == 6:
		return parent // often a suffix
	default:
		return host
	}
}

func (g *Generator) rangeNear(address netip.Addr) (subject, pattern string) {
	if g.oneIn(3) && address.Next().IsValid() {
		address = address.Next()
	}
	if g.oneIn(2) {
		return netip.PrefixFrom(address, address.BitLen()).String(), g.pick(address.String(), address.StringExpanded())
	}
	hostBits := g.rng.IntN(address.BitLen() / 4)
	addresses := netip.PrefixFrom(address, address.BitLen()-hostBits).Masked().String()
	return addresses, addresses
}
