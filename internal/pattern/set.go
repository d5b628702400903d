// Package pattern matches hosts against names, wildcards and address ranges.
package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A Set holds patterns. A match costs one lookup for each label of the host,
// however many there are. Once filled, it is safe for concurrent use.
type Set struct {
	// Each map gives the pattern as it was written.
	exact, below map[string]string
	ranges       map[netip.Prefix]string
	lengths      []int           // of the ranges, longest first
	literals     map[string]bool // nil unless rejected hosts may be named

	parser   parse.Parser
	resolver host.Resolver
}

// New returns an empty Set. With literals, a text that is no valid pattern names
// the rejected host that is written that way.
func New(list *trie.Trie, literals bool) *Set {
	s := &Set{exact: map[string]string{}, below: map[string]string{}, ranges: map[netip.Prefix]string{}}
	s.parser.Decoder, s.resolver = escape.Standard|escape.Decoder(record.Defang), host.Resolver{List: list, NoSplit: true}
	if literals {
		s.literals = map[string]bool{}
	}
	return s
}

type pattern struct {
	written     string
	name        string
	self, below bool
	prefix      netip.Prefix // valid for an address or a range
	reason      record.Reason
	isPlain     bool // it has none of the marks that only a pattern has
}

// Add adds one pattern.
func (s *Set) Add(written string) error {
	p, err := s.parse(written)
	if s.literals != nil && !strings.ContainsAny(written, " \t/") {
		if s.literals[strings.ToLower(written)] = true; err != nil {
			return nil //nolint:nilerr // it names a rejected host
		}
	}
	if err != nil {
		return fmt.Errorf("%q is not a pattern (%w); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, err)
	}
	s.add(p)
	return nil
}

func (s *Set) parse(written string) (pattern, error) {
	p := pattern{written: written, self: true, below: true}
	text, isExact := strings.CutPrefix(written, "=")
	for _, wildcard := range [...]string{"*.", "*[.]"} {
		if rest, ok := strings.CutPrefix(text, wildcard); ok && !isExact {
			text, p.self = rest, false
		}
	}
	if !strings.HasPrefix(text, "./") && !strings.HasPrefix(text, "..") {
		text = strings.TrimPrefix(text, ".") // as proxies' lists have it
	}
	p.below, p.isPlain = !isExact, text == written

	address, length, isRange := strings.Cut(text, "/")
	s.parser.Reset()
	hit := s.parser.Whole(view.Bytes(address), 0, len(address))
	if isRange = isRange && hit.Kind == record.IP; !isRange && address != text {
		hit = s.parser.Whole(view.Bytes(text), 0, len(text))
	}
	if hit.Kind == record.Email || hit.Kind == record.RelativeURL {
		return p, errors.New("it is not a host")
	}
	var h host.Host
	s.resolver.Resolve(&h, hit.Host, hit.Origin, hit.Doubt)
	if p.reason = h.Reason; h.Reason.Status() == record.Rejected {
		return p, errors.New(strings.ToLower(record.Reasons[h.Reason].Sentence[:1]) + record.Reasons[h.Reason].Sentence[1:])
	}
	if p.name = text; text != view.String(h.Name) {
		p.name = string(h.Name)
	}
	addr, isAddress := h.Addr()
	if !isAddress {
		return p, nil
	}
	if !p.self || hit.Kind == record.Domain && !strings.Contains(strings.ToLower(text), "0x") && (strings.Contains(text, ".") || len(text) < 8) {
		return p, errors.New("it is neither a name nor a whole IP address")
	}
	bits := addr.BitLen()
	if isRange && length != "" && strings.Trim(length, "0123456789") == "" {
		if bits, _ = strconv.Atoi(length); bits > addr.BitLen() {
			return p, errors.New("the prefix is longer than the address")
		}
	} else if isRange && strings.Trim(length, "0123456789.") == "" && length != "" {
		return p, errors.New("write a netmask as a prefix length")
	}
	if addr.Is4In6() && bits >= 96 {
		addr, bits = addr.Unmap(), bits-96
	}
	p.prefix = netip.PrefixFrom(addr, bits).Masked()
	return p, nil
}

func (s *Set) add(p pattern) {
	if p.prefix.IsValid() {
		keepFirst(s.ranges, p.prefix, p.written)
		if !slices.Contains(s.lengths, p.prefix.Bits()) {
			s.lengths = append(s.lengths, p.prefix.Bits())
			slices.SortFunc(s.lengths, func(a, b int) int { return b - a })
		}
		return
	}
	if p.self {
		keepFirst(s.exact, p.name, p.written)
	}
	if p.below {
		keepFirst(s.below, p.name, p.written)
	}
}

func keepFirst[K comparable](m map[K]string, key K, written string) {
	if _, ok := m[key]; !ok {
		m[key] = written
	}
}

// Match returns the most specific pattern that h matches, as it was written.
func (s *Set) Match(h *host.Host) (string, bool) {
	if addr, ok := h.Addr(); ok {
		for _, bits := range s.lengths {
			prefix, _ := addr.Unmap().Prefix(bits) // one that is too long is in no map
			if written, ok := s.ranges[prefix]; ok {
				return written, true
			}
		}
		return "", false
	}
	written, ok := s.exact[string(h.Name)]
	for name := h.Name; !ok; {
		var more bool
		if _, name, more = bytes.Cut(name, []byte(".")); !more {
			break
		}
		written, ok = s.below[string(name)]
	}
	return written, ok
}

// Names reports whether the set names a rejected host, as that was written.
func (s *Set) Names(written []byte) bool { return s.literals[strings.ToLower(view.String(written))] }
