// Package pattern matches hosts against names, wildcards and address ranges.
package pattern

import (
	"bytes"
	"fmt"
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
	// Each map gives the pattern as it was written.
	exact, below  map[string]string
	ranges        map[netip.Prefix]string
	prefixLengths []int           // of the ranges, longest first
	literals      map[string]bool // in lower case; nil unless rejected hosts may be named

	parser parser
}

// New returns an empty Set. With literals, a text that is no valid pattern names
// the rejected host that is written that way.
func New(list *trie.Trie, literals bool) *Set {
	s := &Set{exact: map[string]string{}, below: map[string]string{}, ranges: map[netip.Prefix]string{}, parser: newParser(list)}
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
	keepFirst(s.ranges, p.prefix, p.written)
	if !slices.Contains(s.prefixLengths, p.prefix.Bits()) {
		s.prefixLengths = append(s.prefixLengths, p.prefix.Bits())
		slices.SortFunc(s.prefixLengths, func(a, b int) int { return b - a })
	}
}

func (s *Set) addName(p pattern) {
	if p.matchesSelf {
		keepFirst(s.exact, p.name, p.written)
	}
	if p.matchesBelow {
		keepFirst(s.below, p.name, p.written)
	}
}

func keepFirst[K comparable](m map[K]string, key K, written string) {
	if _, ok := m[key]; !ok {
		m[key] = written
	}
}

// reserve makes room for more names, which is quicker than growing step by step.
func (s *Set) reserve(more int) {
	if len(s.below) == 0 {
		s.exact = withRoom(s.exact, more)
		s.below = withRoom(s.below, more)
	}
}

func withRoom(m map[string]string, more int) map[string]string {
	larger := make(map[string]string, len(m)+more)
	maps.Copy(larger, m)
	return larger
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
	written := s.exact[string(name)]
	for written == "" {
		dot := bytes.IndexByte(name, '.')
		if dot < 0 {
			return "", false
		}
		name = name[dot+1:]
		written = s.below[string(name)]
	}
	return written, true
}

// Names reports whether the set names a rejected host, as that was written.
func (s *Set) Names(written []byte) bool { return s.literals[strings.ToLower(view.String(written))] }
