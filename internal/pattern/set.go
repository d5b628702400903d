// Package pattern matches hosts against names, wildcards and address ranges, and reads
// those from the formats in which lists are published.
package pattern

import (
	"fmt"
	"iter"
	"net/netip"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A Use is the flag that a Set serves.
type Use uint8

// The uses.
const (
	Match Use = iota
	Exclude
	Deny
	Allow
)

// clears reports whether a host that matches goes unreported. Then a pattern too many
// makes a gate pass wrongly; under the other uses, a pattern too few does. A line
// with two readings gets the one that cannot.
func (u Use) clears() bool { return u == Exclude || u == Allow }

// A Set holds patterns. A match costs one lookup for each label of the host and each
// group, however many patterns there are. Once filled, it is safe for concurrent use.
type Set struct {
	use       Use
	groups    []*group        // the first has no exceptions
	literals  map[string]bool // in lower case; nil unless rejected hosts may be named
	textBytes int             // of the texts that the patterns are parts of

	parser    parser
	checkSize func(int64) error // see LimitTo
}

// New returns an empty Set. Under Exclude, a text that is no valid pattern names
// the rejected host that is written that way.
func New(list *trie.Trie, use Use) *Set {
	s := &Set{use: use, groups: []*group{{}}, parser: newParser(list)}
	if use == Exclude {
		s.literals = map[string]bool{}
	}
	return s
}

// Add adds one pattern. warn is told if it is unlikely to match what was meant.
func (s *Set) Add(written string, warn func(error)) error {
	s.textBytes += len(written)
	isLiteral := s.addLiteral(written)
	p, err := s.parser.parse(written)
	switch {
	case err == nil:
		s.common().add(&p)
		s.common().update()
	case isLiteral && !isRangeError(err):
		return nil
	default:
		return fmt.Errorf("%q is not a pattern (%w); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, err)
	}
	if p.isWord() && !s.parser.isSuffix(p.name) {
		warn(fmt.Errorf("%q is no suffix, and a pattern does not match part of a name; write a whole name such as %[2]s.com, or =%[2]s for a host of that one word", written, p.name))
	}
	return nil
}

// common returns the group of the patterns to which no exception applies.
func (s *Set) common() *group { return s.groups[0] }

// addLiteral adds what may be the host of a rejected URL, and reports whether it did.
func (s *Set) addLiteral(written string) bool {
	if s.literals == nil || strings.ContainsAny(written, " \t/") {
		return false
	}
	s.literals[strings.ToLower(written)] = true
	return true
}

// Match returns the most specific pattern that h matches, as it was written.
func (s *Set) Match(h *host.Host) (string, bool) {
	addr, _ := h.Addr()
	var best hit
	for _, g := range s.groups {
		if found := g.match(view.String(h.Name), addr.Unmap()); found.specificity > best.specificity {
			best = found
		}
	}
	return best.written, best.specificity > 0
}

// HasAddresses reports whether any pattern is an address or a range.
func (s *Set) HasAddresses() bool {
	return slices.ContainsFunc(s.groups, func(g *group) bool { return len(g.ranges) > 0 })
}

// HasSingleLabels reports whether any pattern is a name of one label.
func (s *Set) HasSingleLabels() bool {
	return slices.ContainsFunc(s.groups, func(g *group) bool { return g.hasSingleLabels })
}

// Ranges yields the addresses of each pattern that has some.
func (s *Set) Ranges() iter.Seq[netip.Prefix] {
	return func(yield func(netip.Prefix) bool) {
		for _, g := range s.groups {
			for prefix := range g.ranges {
				if !yield(prefix) {
					return
				}
			}
		}
	}
}

// Len returns the number of names that NormalNames yields.
func (s *Set) Len() (names int) {
	for _, g := range s.groups {
		names += len(g.names.entries)
	}
	return names
}

// NormalNames yields the name of each pattern that has one. A name may come more than once.
func (s *Set) NormalNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, g := range s.groups {
			for _, entry := range g.names.entries {
				if !yield(entry.name) {
					return
				}
			}
		}
	}
}

// Names reports whether the set names a rejected host, as that was written.
func (s *Set) Names(written []byte) bool { return s.literals[strings.ToLower(view.String(written))] }

// Size returns about how many bytes the set holds, with the text of its files. A nil set holds none.
func (s *Set) Size() int64 {
	if s == nil {
		return 0
	}
	size := int64(s.textBytes + len(s.literals)*mapEntryBytes)
	for _, g := range s.groups {
		size += int64(g.size())
	}
	return size
}
