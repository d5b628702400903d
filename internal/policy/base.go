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
	text := []byte(written)
	hit := new(parse.Parser).Whole(text, 0, len(text))
	b := &Base{FullHost: hit.Host}
	resolver.Resolve(&b.Host, hit.Host, hit.Origin, hit.ContextReason)
	b.Parts.Read(text, &hit, 0)
	if hit.Kind != record.URL || b.Parts.Scheme == "" {
		return nil, errors.New("it needs a scheme and a host, as in https://example.com/docs/")
	}
	if b.Host.Reason.Status() == record.Rejected {
		return nil, errors.New(strings.ToLower(record.Reasons[b.Host.Reason].Sentence))
	}
	return b, nil
}

// hasNoAuthority reports whether a URL starts with its path, query or fragment.
func hasNoAuthority(h *lex.Hit) bool { return h.Authority == h.Start }

// LendHost gives the base's host to a relative URL that has none.
func (b *Base) LendHost(h *lex.Hit) {
	if h.Kind == record.RelativeURL && hasNoAuthority(h) {
		h.Host = b.FullHost
	}
}

// LendEndpoint gives a URL what it inherits of the base's scheme, userinfo and port.
func (b *Base) LendEndpoint(h *lex.Hit, p *parse.Parts) {
	if p.Scheme == "" {
		p.Scheme = b.Parts.Scheme
	}
	if hasNoAuthority(h) {
		p.Userinfo = b.Parts.Userinfo
		p.Port = b.Parts.Port
	}
}

// hasEndpoint reports whether a URL has the base's scheme and port.
func (b *Base) hasEndpoint(p *parse.Parts) bool {
	return p.Scheme == b.Parts.Scheme && p.EffectivePort() == b.Parts.EffectivePort()
}

// Complete gives a relative URL the parts that it inherits from the base.
func (b *Base) Complete(h *lex.Hit, p *parse.Parts) {
	b.LendEndpoint(h, p)
	if !hasNoAuthority(h) {
		return
	}
	if p.Path == "" && p.Query == "" {
		p.Query = b.Parts.Query
	}
	// Path, not RawPath, so that the text comes back as it went in.
	basePath := &url.URL{Path: "/" + strings.TrimPrefix(b.Parts.Path, "/")}
	p.Path = basePath.ResolveReference(&url.URL{Path: p.Path}).Path
}

// Relation returns how a complete URL stands to the base. name is its host before any www was stripped.
func (b *Base) Relation(p *parse.Parts, name *host.Host) string {
	switch {
	case len(name.Name) == 0:
		return ""
	case b.hasEndpoint(p) && bytes.Equal(name.Name, b.Host.Name):
		return "same_origin"
	case bytes.Equal(name.Key(host.ByDomain), b.Host.Key(host.ByDomain)):
		return "same_site"
	}
	return "cross_site"
}
