package pattern

import (
	"net/netip"
	"slices"
	"strings"
)

// A group holds patterns that share their exceptions. The exceptions of one file
// must not weaken the patterns of another.
type group struct {
	names         nameIndex
	ranges        map[netip.Prefix]string // gives the pattern as it was written
	prefixLengths []int                   // of the ranges, longest first
	copiedBytes   int                     // of the names that are no part of a written text

	hasSingleLabels bool

	exceptions *group // nil if there are none
	// exceptionsAlwaysWin is Adblock's way. In DNS, only a more specific exception wins.
	exceptionsAlwaysWin bool
}

// add adds a pattern. It matches after the next update.
func (g *group) add(p *pattern) {
	if p.isAddress() {
		for prefix := range p.addresses.prefixes() {
			g.addRange(prefix, p.written)
		}
		return
	}
	g.names.entries = append(g.names.entries, nameEntry{name: p.name, written: p.written, reach: p.reach})
	g.hasSingleLabels = g.hasSingleLabels || p.isOneLabel()
	if p.nameIsCopy {
		g.copiedBytes += len(p.name)
	}
}

func (g *group) addRange(prefix netip.Prefix, written string) {
	if g.ranges == nil {
		g.ranges = map[netip.Prefix]string{}
	}
	if _, ok := g.ranges[prefix]; !ok {
		g.ranges[prefix] = written
	}
	if !slices.Contains(g.prefixLengths, prefix.Bits()) {
		g.prefixLengths = append(g.prefixLengths, prefix.Bits())
		slices.SortFunc(g.prefixLengths, func(a, b int) int { return b - a })
	}
}

func (g *group) addException(p *pattern) {
	if g.exceptions == nil {
		g.exceptions = &group{}
	}
	g.exceptions.add(p)
}

// reserve makes room for many more names at once, which is quicker than growing step by step.
func (g *group) reserve(names int) { g.names.entries = slices.Grow(g.names.entries, names) }

func (g *group) update() {
	if entries := g.names.entries; len(entries) < cap(entries)/4 { // far too much was reserved
		g.names.entries = append([]nameEntry(nil), entries...)
	}
	g.names.update()
	if g.exceptions != nil {
		g.exceptions.update()
	}
}

// mapEntryBytes is what a map takes for a key and a value of up to 48 bytes together,
// just after it has doubled.
const mapEntryBytes = 112

func (g *group) size() int {
	if g == nil {
		return 0
	}
	return g.names.size() + g.copiedBytes + len(g.ranges)*mapEntryBytes + g.exceptions.size()
}

// A hit is a pattern that a host matches. The zero value is none.
type hit struct {
	written     string
	specificity int // above zero; it orders the hits of one host
}

// match returns the most specific pattern of a name or, if it is valid, of an address.
func (g *group) match(name string, addr netip.Addr) hit {
	var found hit
	if addr.IsValid() {
		found = g.matchAddress(addr)
	} else {
		found = g.matchName(name)
	}
	if found.specificity == 0 || g.exceptions == nil {
		return found
	}
	exception := g.exceptions.match(name, addr)
	if exception.specificity > found.specificity || exception.specificity > 0 && g.exceptionsAlwaysWin {
		return hit{}
	}
	return found
}

func (g *group) matchAddress(addr netip.Addr) hit {
	for _, bits := range g.prefixLengths {
		prefix, _ := addr.Prefix(bits) // one that is too long is in no map
		if written, ok := g.ranges[prefix]; ok {
			return hit{written: written, specificity: bits + 1}
		}
	}
	return hit{}
}

func (g *group) matchName(name string) hit {
	entry := g.names.find(name, selfOnly)
	for entry == nil {
		dot := strings.IndexByte(name, '.')
		if dot < 0 {
			return hit{}
		}
		name = name[dot+1:]
		entry = g.names.find(name, belowOnly)
	}
	// The longer name is more specific, and then the narrower reach.
	found := hit{written: entry.written, specificity: 2 * len(name)}
	if entry.reach != selfAndBelow {
		found.specificity++
	}
	return found
}
