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

// A Reach says which hosts a name stands for.
type Reach uint8

// The reaches.
const (
	SelfAndBelow Reach = iota // example.com
	SelfOnly                  // =example.com
	BelowOnly                 // *.example.com
)

// A Pattern is a name with its reach, a glob, a name to find look-alikes of, or a range of addresses.
type Pattern struct {
	Written string
	Name    string // in its normal form
	Reach   Reach
	HasMark bool // it starts with "=", "*." or ".", as no host does

	kind       kind
	addresses  addressRange
	hasMore    bool // a scheme, a port or a path stands beside the host
	isUnlisted bool // its suffix is not in the list
	nameIsCopy bool // Name is no part of Written
}

type kind uint8

const (
	nameKind kind = iota
	globKind
	likeKind
)

// IsAddress reports whether it is one, or a range.
func (p *Pattern) IsAddress() bool { return p.addresses.first.IsValid() }

func (p *Pattern) isAddressRange() bool { return p.addresses.first != p.addresses.last }

// IsURL reports whether the pattern is the host of a URL. The slash of 192.0.2.0/24 starts no path.
func (p *Pattern) IsURL() bool { return p.hasMore && !p.isAddressRange() }

// hostOfURL returns "" for a pattern that is none.
func (p *Pattern) hostOfURL() string {
	switch {
	case !p.IsURL():
		return ""
	case p.IsAddress():
		return p.addresses.first.String()
	}
	return p.Name
}

// IsOneLabel reports whether it is a name without a dot.
func (p *Pattern) IsOneLabel() bool {
	return p.kind == nameKind && !p.IsAddress() && !strings.Contains(p.Name, ".")
}

// IsListed reports whether it is an address, or a name under a listed suffix.
func (p *Pattern) IsListed() bool { return !p.isUnlisted && !p.IsOneLabel() }

// IsHost reports whether it is a name, a glob or one address, without a scheme, a port or a path.
func (p *Pattern) IsHost() bool {
	return !p.hasMore && p.kind != likeKind && (!p.IsAddress() || p.addresses.isSingle() && p.IsUnmistakable())
}

// IsGlob reports whether it has a star other than that of *.example.com.
func (p *Pattern) IsGlob() bool { return p.kind == globKind }

// IsLike reports whether it matches look-alikes.
func (p *Pattern) IsLike() bool { return p.kind == likeKind }

// LeadsNowhere reports whether it is an address that blocked names are given.
func (p *Pattern) LeadsNowhere() bool {
	addr := p.addresses.first
	return p.addresses.isSingle() && (addr.IsUnspecified() || addr.IsLoopback())
}

// IsWord reports whether the pattern is one label and nothing else.
func (p *Pattern) IsWord() bool { return p.IsOneLabel() && !p.HasMark && !p.hasMore }

// IsUnmistakable reports whether a pattern cannot be a rank, a date or a word.
func (p *Pattern) IsUnmistakable() bool {
	if p.IsAddress() {
		return strings.ContainsAny(p.Written, ".:xX")
	}
	if p.kind == globKind { // *Note* is emphasis
		return strings.Contains(p.Name, ".")
	}
	return !p.IsOneLabel() || p.HasMark || strings.Contains(p.Written, "://")
}

// A Parser reads patterns, and normalizes them as hosts are. It is not safe for concurrent use.
type Parser struct {
	candidates parse.Parser
	resolver   host.Resolver
	window     []byte // the resolver is quickest on a host that has room behind it
}

func newParser(list *trie.Trie) Parser {
	return Parser{
		candidates: parse.Parser{Escapes: reading.Standard | reading.Escapes(record.Defang)},
		resolver:   host.Resolver{List: list, NoSplit: true, Vector: simd.Enabled()},
		window:     make([]byte, 0, simd.Window),
	}
}

// IsSuffix reports whether a label is a top-level suffix, listed or for private use.
func (ps *Parser) IsSuffix(label string) bool {
	return host.KnownEnding(ps.resolver.List, view.Bytes(label))
}

// Parse reads one pattern.
func (ps *Parser) Parse(written string) (Pattern, error) {
	if name, isLike := strings.CutPrefix(written, likeMark); isLike {
		return ps.parseLike(written, name)
	}
	p, text := cutMarks(written)
	addresses, isRange, err := parseRange(text)
	switch {
	case !isRange && isGlob(text):
		return ps.parseGlob(written)
	case !isRange:
		err = ps.readHost(&p, text)
	case err == nil:
		p.addresses = addresses
	}
	if err == nil && p.IsAddress() && p.Reach == BelowOnly {
		err = errPartialAddress
	}
	return p, err
}

// cutMarks reads the marks that say what a pattern matches, and returns the text after them.
func cutMarks(written string) (p Pattern, text string) {
	p.Written = written
	switch {
	case strings.HasPrefix(written, "="):
		p.Reach, text = SelfOnly, written[len("="):]
	case strings.HasPrefix(written, "*."):
		p.Reach, text = BelowOnly, written[len("*."):]
	case strings.HasPrefix(written, "*[.]"):
		p.Reach, text = BelowOnly, written[len("*[.]"):]
	default:
		text = written
	}
	if !strings.HasPrefix(text, "./") && !strings.HasPrefix(text, "..") {
		text = strings.TrimPrefix(text, ".") // as proxies' lists have it
	}
	p.HasMark = len(text) != len(written)
	return p, text
}

// readHost fills p from a host, a URL, or an address with a slash.
func (ps *Parser) readHost(p *Pattern, text string) error {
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

func (ps *Parser) setName(p *Pattern, text string, h *host.Host) error {
	p.isUnlisted = h.Reason == record.UnlistedSuffix
	if start := strings.Index(text, view.String(h.Name)); start >= 0 {
		p.Name = text[start : start+len(h.Name)]
	} else {
		p.Name = string(h.Name)
		p.nameIsCopy = true
	}
	if p.hasMore && h.Listed && p.IsOneLabel() {
		if p.HasMark && p.Reach != SelfOnly { // .com/ads/ is a piece of a URL
			return errNotAHost
		}
		p.Reach = SelfOnly // http://dev/ is one machine, not all of .dev
	}
	return nil
}

// findHost reads text as a candidate. After an IP address, a slash starts a prefix length.
func (ps *Parser) findHost(text string) (hit lex.Hit, afterSlash string, hasSlash bool) {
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

func (ps *Parser) readCandidate(text string) lex.Hit {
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
