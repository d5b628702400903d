package parse

import (
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// plainBytes are those that need no thought, in a host and after it.
type plainBytes struct{ name, path *simd.Set }

func newPlainBytes() *plainBytes {
	const pathBytes = host.NameBytes + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + "/?#=&%+~:@!$*'()[]"
	return &plainBytes{name: simd.NewSet(host.NameBytes, simd.Enabled()), path: simd.NewSet(pathBytes, simd.Enabled())}
}

// readPlain is the short way for the most common values: a name in lower case, alone or in a web URL.
func (p *Parser) readPlain(h *lex.Hit, text []byte, start, end int) bool {
	if p.plain == nil {
		p.plain = newPlainBytes()
	}
	kind, rest := record.Domain, text[start:end]
	const secure, insecure = "https://", "http://"
	switch {
	case len(rest) >= len(secure) && string(rest[:len(secure)]) == secure:
		kind, rest = record.URL, rest[len(secure):]
	case len(rest) >= len(insecure) && string(rest[:len(insecure)]) == insecure:
		kind, rest = record.URL, rest[len(insecure):]
	}
	size := p.plain.name.Span(rest)
	name, path := rest[:size], rest[size:]
	if size == 0 || !isLetter(rune(name[size-1])) || end-start > lex.MaxMatch {
		return false
	}
	if len(path) > 0 && (kind != record.URL || !startsPathOrLater(rune(path[0])) || !p.plain.path.HasAll(path)) {
		return false
	}
	hostStart, hostEnd := int32(end-len(rest)), int32(end-len(path))
	*h = lex.Hit{} // a literal with the fields would be built apart and copied, which stalls
	h.Host, h.Kind, h.Anchor = name, kind, int32(start)
	h.Start, h.Authority, h.HostStart = int32(start), hostStart, hostStart
	h.HostEnd, h.Path, h.End = hostEnd, hostEnd, int32(end)
	return true
}
