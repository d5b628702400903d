package policy

import (
	"bytes"
	"errors"
	"net/url"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
)

// A Base is the URL that relative ones are resolved against and others compared with.
type Base struct {
	FullHost []byte
	Host     host.Host
	Parts    parse.Parts
}

// ParseBase reads an absolute URL.
func ParseBase(written string, resolver host.Resolver) (*Base, error) {
	text, b := []byte(written), &Base{}
	hit := new(parse.Parser).Whole(text, 0, len(text))
	resolver.Resolve(&b.Host, hit.Host, hit.Origin, hit.Doubt)
	if b.Parts.Read(text, &hit, 0); hit.Kind != record.URL || b.Parts.Scheme == "" {
		return nil, errors.New("it needs a scheme and a host, as in https://example.com/docs/")
	}
	if b.Host.Reason.Status() == record.Rejected {
		return nil, errors.New(strings.ToLower(record.Reasons[b.Host.Reason].Sentence))
	}
	b.FullHost = hit.Host
	return b, nil
}

// sharesEndpoint reports whether a URL has the base's scheme and port. It gives
// the URL what it inherits of them.
func (b *Base) sharesEndpoint(h *lex.Hit, p *parse.Parts) bool {
	if p.Scheme == "" {
		p.Scheme = b.Parts.Scheme
	}
	if h.Authority == h.Start {
		p.Userinfo, p.Port = b.Parts.Userinfo, b.Parts.Port
	}
	return p.Scheme == b.Parts.Scheme && p.EffectivePort() == b.Parts.EffectivePort()
}

// Relate completes the parts of a relative URL, and returns how a URL stands to the base.
// name is its host before any www was stripped.
func (b *Base) Relate(h *lex.Hit, p *parse.Parts, name *host.Host) string {
	sameEndpoint := b.sharesEndpoint(h, p)
	if h.Authority == h.Start {
		if p.Path == "" && p.Query == "" {
			p.Query = b.Parts.Query
		}
		// Path, not RawPath, so that the text comes back as it went in.
		p.Path = (&url.URL{Path: "/" + strings.TrimPrefix(b.Parts.Path, "/")}).ResolveReference(&url.URL{Path: p.Path}).Path
	}
	switch {
	case len(name.Name) == 0:
		return ""
	case sameEndpoint && bytes.Equal(name.Name, b.Host.Name):
		return "same_origin"
	case bytes.Equal(name.Key(host.ByDomain), b.Host.Key(host.ByDomain)):
		return "same_site"
	}
	return "cross_site"
}
