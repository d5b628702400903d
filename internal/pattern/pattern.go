package pattern

import (
	"errors"
	"net/netip"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

const digits = "0123456789"

var (
	errNotAHost       = errors.New("it is not a host")
	errPartialAddress = errors.New("it is neither a name nor a whole IP address")
	errPrefixTooLong  = errors.New("the prefix is longer than the address")
	errNetmask        = errors.New("write a netmask as a prefix length")
)

// A pattern is a name, with or without those below it, or a range of addresses.
type pattern struct {
	written      string
	name         string       // in its normal form
	prefix       netip.Prefix // valid for an address or a range
	matchesSelf  bool
	matchesBelow bool
	hasMark      bool // it starts with "=", "*." or ".", as no host does
	isUnlisted   bool // its suffix is not in the list
}

func (p *pattern) isAddress() bool { return p.prefix.IsValid() }

// isUnmistakable reports whether a pattern cannot be a rank, a date or a word.
func (p *pattern) isUnmistakable() bool {
	if p.isAddress() {
		return strings.ContainsAny(p.written, ".:xX")
	}
	return strings.Contains(p.name, ".") || p.hasMark || strings.Contains(p.written, "://")
}

// A parser reads patterns, and normalizes them as hosts are. It is not safe for concurrent use.
type parser struct {
	candidates parse.Parser
	resolver   host.Resolver
}

func newParser(list *trie.Trie) parser {
	return parser{
		candidates: parse.Parser{Decoder: escape.Standard | escape.Decoder(record.Defang)},
		resolver:   host.Resolver{List: list, NoSplit: true},
	}
}

// parse reads one pattern.
func (ps *parser) parse(written string) (pattern, error) {
	p, text := cutMarks(written)
	hit, prefixLength := ps.findHost(text)
	if hit.Kind == record.Email || hit.Kind == record.RelativeURL {
		return p, errNotAHost
	}
	var h host.Host
	ps.resolver.Resolve(&h, hit.Host, hit.Origin, hit.ContextReason)
	if h.Reason.Status() == record.Rejected {
		return p, rejection(h.Reason)
	}
	p.isUnlisted = h.Reason == record.UnlistedSuffix
	p.name = text // which saves a copy of most names
	if text != view.String(h.Name) {
		p.name = string(h.Name)
	}
	addr, isAddress := h.Addr()
	if !isAddress {
		return p, nil
	}
	if !p.matchesSelf || hit.Kind == record.Domain && isPartialAddress(text) {
		return p, errPartialAddress
	}
	var err error
	p.prefix, err = rangeOf(addr, prefixLength)
	return p, err
}

// cutMarks reads the marks that say what a pattern matches, and returns the text after them.
func cutMarks(written string) (p pattern, text string) {
	text, isExact := strings.CutPrefix(written, "=")
	p = pattern{written: written, matchesSelf: true, matchesBelow: !isExact}
	if !isExact {
		text = strings.TrimPrefix(text, "*.")
		text = strings.TrimPrefix(text, "*[.]")
		p.matchesSelf = text == written
	}
	if !strings.HasPrefix(text, "./") && !strings.HasPrefix(text, "..") {
		text = strings.TrimPrefix(text, ".") // as proxies' lists have it
	}
	p.hasMark = text != written
	return p, text
}

// findHost reads text as a candidate. After an IP address, a slash starts a prefix length.
func (ps *parser) findHost(text string) (hit lex.Hit, prefixLength string) {
	ps.candidates.Reset()
	if address, length, hasSlash := strings.Cut(text, "/"); hasSlash {
		if hit := ps.readCandidate(address); hit.Kind == record.IP {
			return hit, length
		}
	}
	return ps.readCandidate(text), ""
}

func (ps *parser) readCandidate(text string) lex.Hit {
	if !isPlainName(text) {
		return ps.candidates.Whole(view.Bytes(text), 0, len(text))
	}
	// Most patterns are a host and nothing else, with no escape to undo.
	if _, isAddress := host.DottedQuad(text); isAddress {
		return lex.Hit{Kind: record.IP, Host: view.Bytes(text), Origin: host.Bare}
	}
	return lex.Hit{Kind: record.Domain, Host: view.Bytes(text)}
}

// isPlainName reports whether text has only lower-case letters, digits, dots and hyphens.
func isPlainName(text string) bool {
	for i := range len(text) {
		if !isPlainByte[text[i]] {
			return false
		}
	}
	return true
}

var isPlainByte = func() (plain [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyz.-" + digits {
		plain[c] = true
	}
	return plain
}()

// A rejection is the error for a host that is not valid.
type rejection record.Reason

func (r rejection) Error() string {
	sentence := record.Reasons[r].Sentence
	return strings.ToLower(sentence[:1]) + sentence[1:]
}

// isPartialAddress reports whether a number that is no dotted quad is like 10.1 or
// 2024. A URL would take it for an address, but hardly anyone means it as one.
func isPartialAddress(text string) bool {
	const shortestDecimalAddress = len("16777216") // 1.0.0.0
	if strings.Contains(strings.ToLower(text), "0x") {
		return false
	}
	return strings.Contains(text, ".") || len(text) < shortestDecimalAddress
}

// rangeOf returns the range that an address and the text after its slash stand for.
func rangeOf(addr netip.Addr, length string) (netip.Prefix, error) {
	const mappedPrefixBits = 96 // of ::ffff:0:0
	bits := addr.BitLen()
	switch {
	case consistsOf(length, digits):
		bits, _ = strconv.Atoi(length) // an overflow gives the largest int
	case consistsOf(length, digits+"."):
		return netip.Prefix{}, errNetmask
	default: // nothing, or a URL's path
	}
	if bits > addr.BitLen() {
		return netip.Prefix{}, errPrefixTooLong
	}
	if addr.Is4In6() && bits >= mappedPrefixBits {
		addr = addr.Unmap()
		bits -= mappedPrefixBits
	}
	return netip.PrefixFrom(addr, bits).Masked(), nil
}

// consistsOf reports whether text has one or more of the characters, and no other.
func consistsOf(text, characters string) bool {
	return text != "" && strings.TrimLeft(text, characters) == ""
}
