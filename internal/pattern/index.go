package pattern

import (
	"net/netip"
	"slices"
	"strings"
)

// An index finds the names, ranges and globs that match a host.
type index struct {
	names         nameIndex
	ranges        map[netip.Prefix][]entry
	prefixLengths []int // of the ranges, longest first
	globs         globIndex
	copiedBytes   int // of the names that are no part of a written text
}

// A specificity orders the entries that match one host. A glob's is the least.
type specificity int

// add adds a pattern as an entry. It matches after the next update of the names.
func (x *index) add(p *Pattern, e entry) {
	e.name, e.reach = p.Name, p.Reach
	switch {
	case p.IsAddress():
		for prefix := range p.addresses.prefixes() {
			x.addRange(prefix, e)
		}
	case p.kind == globKind:
		x.globs.add(e)
	default:
		x.names.entries = append(x.names.entries, e)
	}
	if p.nameIsCopy {
		x.copiedBytes += len(p.Name)
	}
}

func (x *index) addRange(prefix netip.Prefix, e entry) {
	if x.ranges == nil {
		x.ranges = map[netip.Prefix][]entry{}
	}
	if !slices.ContainsFunc(x.ranges[prefix], func(other entry) bool { return other.scope == e.scope }) {
		x.ranges[prefix] = append(x.ranges[prefix], e)
	}
	if !slices.Contains(x.prefixLengths, prefix.Bits()) {
		x.prefixLengths = append(x.prefixLengths, prefix.Bits())
		slices.SortFunc(x.prefixLengths, func(a, b int) int { return b - a })
	}
}

// mapEntryBytes is what a map takes for a key and a value of up to 48 bytes together,
// just after it has doubled.
const mapEntryBytes = 112

func (x *index) size() int {
	const globBytes = 2*entryBytes + mapEntryBytes
	return x.names.size() + x.copiedBytes + len(x.ranges)*(mapEntryBytes+entryBytes) + len(x.globs.entries)*globBytes
}

// find returns the most specific entry that holds, for a name or, if it is valid, for an address. It returns nil if none does.
func (x *index) find(name string, addr netip.Addr, holds func(*entry, specificity) bool) *entry {
	if addr.IsValid() {
		return x.findAddress(addr, holds)
	}
	found := x.names.find(name, SelfOnly, holds)
	for parent := name; found == nil; {
		dot := strings.IndexByte(parent, '.')
		if dot < 0 {
			return x.globs.find(name, holds)
		}
		parent = parent[dot+1:]
		found = x.names.find(parent, BelowOnly, holds)
	}
	return found
}

func (x *index) findAddress(addr netip.Addr, holds func(*entry, specificity) bool) *entry {
	for _, bits := range x.prefixLengths {
		prefix, _ := addr.Prefix(bits) // one that is too long is in no map
		entries := x.ranges[prefix]
		for i := range entries {
			if holds(&entries[i], specificity(bits)) {
				return &entries[i]
			}
		}
	}
	return nil
}
