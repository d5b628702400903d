// Package pattern matches hosts against names, wildcards and address ranges.
package pattern

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A Set holds patterns. A match costs one lookup for each label of the host,
// however many there are. Once filled, it is safe for concurrent use.
type Set struct {
	names         map[string]namePatterns // by the name's normal form
	sketch        sketch                  // of those
	ranges        map[netip.Prefix]string // gives the pattern as it was written
	prefixLengths []int                   // of the ranges, longest first
	literals      map[string]bool         // in lower case; nil unless rejected hosts may be named

	parser parser
}

// namePatterns holds, as they were written, the first pattern that matches a name
// itself and the first that matches the names below it. Either may be "".
type namePatterns struct{ self, below string }

// New returns an empty Set. With literals, a text that is no valid pattern names
// the rejected host that is written that way.
func New(list *trie.Trie, literals bool) *Set {
	s := &Set{names: map[string]namePatterns{}, sketch: newSketch(0), ranges: map[netip.Prefix]string{}, parser: newParser(list)}
	if literals {
		s.literals = map[string]bool{}
	}
	return s
}

// Add adds one pattern.
func (s *Set) Add(written string) error {
	isLiteral := s.takesLiterals() && !strings.ContainsAny(written, " \t/")
	if isLiteral {
		s.addLiteral(written)
	}
	p, err := s.parser.parse(written)
	switch {
	case err == nil:
		s.add(p)
	case !isLiteral:
		return fmt.Errorf("%q is not a pattern (%w); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, err)
	}
	return nil
}

func (s *Set) takesLiterals() bool { return s.literals != nil }

func (s *Set) addLiteral(written string) { s.literals[strings.ToLower(written)] = true }

func (s *Set) add(p pattern) {
	if p.isAddress() {
		s.addRange(p)
	} else {
		s.addName(p)
	}
}

func (s *Set) addRange(p pattern) {
	if _, ok := s.ranges[p.prefix]; !ok {
		s.ranges[p.prefix] = p.written
	}
	if !slices.Contains(s.prefixLengths, p.prefix.Bits()) {
		s.prefixLengths = append(s.prefixLengths, p.prefix.Bits())
		slices.SortFunc(s.prefixLengths, func(a, b int) int { return b - a })
	}
}

func (s *Set) addName(p pattern) {
	entry := s.names[p.name]
	if p.matchesSelf && entry.self == "" {
		entry.self = p.written
	}
	if p.matchesBelow && entry.below == "" {
		entry.below = p.written
	}
	s.names[p.name] = entry
	s.sketch.add(p.name)
	if len(s.names) > s.sketch.room() {
		s.growSketch(len(s.names))
	}
}

func (s *Set) growSketch(names int) {
	s.sketch = newSketch(names)
	for name := range s.names {
		s.sketch.add(name)
	}
}

// reserve makes room for many more names at once, which is quicker than growing step by step.
func (s *Set) reserve(more int) {
	if more <= len(s.names) {
		return
	}
	larger := make(map[string]namePatterns, len(s.names)+more)
	maps.Copy(larger, s.names)
	s.names = larger
	s.growSketch(len(s.names) + more)
}

// Match returns the most specific pattern that h matches, as it was written.
func (s *Set) Match(h *host.Host) (string, bool) {
	if addr, ok := h.Addr(); ok {
		return s.matchAddress(addr.Unmap())
	}
	return s.matchName(h.Name)
}

func (s *Set) matchAddress(addr netip.Addr) (string, bool) {
	for _, bits := range s.prefixLengths {
		prefix, _ := addr.Prefix(bits) // one that is too long is in no map
		if written, ok := s.ranges[prefix]; ok {
			return written, true
		}
	}
	return "", false
}

func (s *Set) matchName(name []byte) (string, bool) {
	written := s.patternsOf(name).self
	for written == "" {
		dot := bytes.IndexByte(name, '.')
		if dot < 0 {
			return "", false
		}
		name = name[dot+1:]
		written = s.patternsOf(name).below
	}
	return written, true
}

func (s *Set) patternsOf(name []byte) namePatterns {
	if !s.sketch.mayHave(view.String(name)) {
		return namePatterns{}
	}
	return s.names[string(name)]
}

// HasAddresses reports whether any pattern is an address or a range.
func (s *Set) HasAddresses() bool { return len(s.ranges) > 0 }

// Len returns the number of names that NormalNames yields.
func (s *Set) Len() int { return len(s.names) }

// NormalNames yields, in no order, the name of each pattern that has one.
func (s *Set) NormalNames() iter.Seq[string] { return maps.Keys(s.names) }

// Names reports whether the set names a rejected host, as that was written.
func (s *Set) Names(written []byte) bool { return s.literals[strings.ToLower(view.String(written))] }
