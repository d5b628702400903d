package pattern

import (
	"errors"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

var (
	errNotAHost       = errors.New("it is not a host")
	errPartialAddress = errors.New("it is neither a name nor a whole IP address")
)

// A reach says which hosts a name stands for.
type reach uint8

const (
	selfAndBelow reach = iota // example.com
	selfOnly                  // =example.com
	belowOnly                 // *.example.com
)

// A pattern is a name with its reach, or a range of addresses.
type pattern struct {
	written    string
	name       string // in its normal form
	addresses  addressRange
	reach      reach
	hasMark    bool // it starts with "=", "*." or ".", as no host does
	hasMore    bool // a scheme, a port or a path stands beside the host
	isUnlisted bool // its suffix is not in the list
	nameIsCopy bool // name is no part of written
}

func (p *pattern) isAddress() bool { return p.addresses.first.IsValid() }

func (p *pattern) isAddressRange() bool { return p.addresses.first != p.addresses.last }

// isURL reports whether the pattern is the host of a URL. The slash of 192.0.2.0/24 starts no path.
func (p *pattern) isURL() bool { return p.hasMore && !p.isAddressRange() }

func (p *pattern) isOneLabel() bool { return !p.isAddress() && !strings.Contains(p.name, ".") }

// isWord reports whether the pattern is one label and nothing else.
func (p *pattern) isWord() bool { return p.isOneLabel() && !p.hasMark && !p.hasMore }

// isUnmistakable reports whether a pattern cannot be a rank, a date or a word.
func (p *pattern) isUnmistakable() bool {
	if p.isAddress() {
		return strings.ContainsAny(p.written, ".:xX")
	}
	return !p.isOneLabel() || p.hasMark || strings.Contains(p.written, "://")
}

// A parser reads patterns, and normalizes them as hosts are. It is not safe for concurrent use.
type parser struct {
	candidates parse.Parser
	resolver   host.Resolver
	window     []byte // the resolver is quickest on a host that has room behind it
}

func newParser(list *trie.Trie) parser {
	return parser{
		candidates: parse.Parser{Escapes: reading.Standard | reading.Escapes(record.Defang)},
		resolver:   host.Resolver{List: list, NoSplit: true, Vector: simd.Enabled()},
		window:     make([]byte, 0, simd.Window),
	}
}

// isSuffix reports whether a label is a top-level suffix, listed or for private use.
func (ps *parser) isSuffix(label string) bool {
	return host.KnownEnding(ps.resolver.List, view.Bytes(label))
}

// parse reads one pattern.
func (ps *parser) parse(written string) (pattern, error) {
	p, text := cutMarks(written)
	addresses, isRange, err := parseRange(text)
	switch {
	case !isRange:
		err = ps.readHost(&p, text)
	case err == nil:
		p.addresses = addresses
	}
	if err == nil && p.isAddress() && p.reach == belowOnly {
		err = errPartialAddress
	}
	return p, err
}

// parseHost reads a pattern that is a name or one address, perhaps after "*.", and nothing else.
func (ps *parser) parseHost(written string) (pattern, bool) {
	p, err := ps.parse(written)
	isHost := !p.isAddress() || p.addresses.isSingle() && p.isUnmistakable()
	return p, err == nil && isHost && !p.hasMore
}

// cutMarks reads the marks that say what a pattern matches, and returns the text after them.
func cutMarks(written string) (p pattern, text string) {
	p.written = written
	switch {
	case strings.HasPrefix(written, "="):
		p.reach, text = selfOnly, written[len("="):]
	case strings.HasPrefix(written, "*."):
		p.reach, text = belowOnly, written[len("*."):]
	case strings.HasPrefix(written, "*[.]"):
		p.reach, text = belowOnly, written[len("*[.]"):]
	default:
		text = written
	}
	if !strings.HasPrefix(text, "./") && !strings.HasPrefix(text, "..") {
		text = strings.TrimPrefix(text, ".") // as proxies' lists have it
	}
	p.hasMark = len(text) != len(written)
	return p, text
}

// readHost fills p from a host, a URL, or an address with a slash.
func (ps *parser) readHost(p *pattern, text string) error {
	hit, afterSlash, hasSlash := ps.findHost(text)
	if hit.Kind == record.Email || hit.Kind == record.RelativeURL {
		return errNotAHost
	}
	var h host.Host
	ps.window = append(ps.window[:0], hit.Host...)
	ps.resolver.Resolve(&h, ps.window, hit.Origin, hit.ContextReason)
	if h.Reason.Status() == record.Rejected {
		return rejection(h.Reason)
	}
	p.hasMore = len(text) != len(hit.Host) && hasMoreThanAHost(text, hit.Host)
	addr, isAddress := h.Addr()
	if !isAddress {
		return ps.setName(p, text, &h)
	}
	if hit.Kind == record.Domain && isPartialAddress(view.String(hit.Host)) {
		return errPartialAddress
	}
	length := addr.BitLen()
	var err error
	if hasSlash {
		length, err = prefixLengthOf(addr, afterSlash)
		if err != nil {
			return err
		}
	}
	p.addresses, err = networkOf(addr, length)
	return err
}

func hasMoreThanAHost(text string, host []byte) bool {
	hasPort := strings.Count(text, ":") > strings.Count(view.String(host), ":")
	return hasPort || strings.ContainsAny(text, `/\?#@`)
}

func (ps *parser) setName(p *pattern, text string, h *host.Host) error {
	p.isUnlisted = h.Reason == record.UnlistedSuffix
	if start := strings.Index(text, view.String(h.Name)); start >= 0 {
		p.name = text[start : start+len(h.Name)]
	} else {
		p.name = string(h.Name)
		p.nameIsCopy = true
	}
	if p.hasMore && h.Listed && p.isOneLabel() {
		if p.hasMark && p.reach != selfOnly { // .com/ads/ is a piece of a URL
			return errNotAHost
		}
		p.reach = selfOnly // http://dev/ is one machine, not all of .dev
	}
	return nil
}

// findHost reads text as a candidate. After an IP address, a slash starts a prefix length.
func (ps *parser) findHost(text string) (hit lex.Hit, afterSlash string, hasSlash bool) {
	if hit, ok := findPlainHost(text); ok {
		return hit, "", false
	}
	ps.candidates.Reset()
	if address, rest, ok := strings.Cut(text, "/"); ok {
		if hit := ps.readCandidate(address); hit.Kind == record.IP {
			return hit, rest, true
		}
	}
	return ps.readCandidate(text), "", false
}

func (ps *parser) readCandidate(text string) lex.Hit {
	return ps.candidates.Whole(view.Bytes(text), 0, len(text))
}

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
