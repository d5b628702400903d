// Package parse takes a candidate whose span is known to its parts.
package parse

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const (
	hitsPerBatch = 256
	maxScheme    = 64
	mailto       = "mailto:"
)

// A Parser reads isolated candidates. Unlike the lexer it has no surrounding text
// to guess about, so it follows the URL Standard to the letter.
type Parser struct {
	Escapes reading.Escapes
	HasBase bool
	decoded []byte // holds the hits' hosts
	hits    []lex.Hit
	scheme  [maxScheme]byte
	readers readers
	plain   *plainBytes // made on demand
}

// Reset frees the hosts of earlier hits.
func (p *Parser) Reset() { p.decoded = p.decoded[:0] }

// Lines passes visit a hit for each line of text[from:to], a batch at a time, and
// returns the number of LFs. The hits' hosts are valid until the next call.
func (p *Parser) Lines(text []byte, from, to int, visit func([]lex.Hit)) (lines int) {
	p.Reset()
	for line := range bytes.Lines(text[from:to]) {
		hit := p.Whole(text, from, from+len(line))
		hit.Line = int32(lines)
		// The URL Standard drops a tab, which here would join a table's cells.
		if host := text[hit.HostStart:hit.HostEnd]; bytes.IndexByte(host, '\t') >= 0 {
			hit.Host, hit.ContextReason = host, record.InvalidHost
		}
		p.hits = append(p.hits, hit)
		if line[len(line)-1] == '\n' {
			lines++
		}
		from += len(line)
		if from == to || len(p.hits) == hitsPerBatch {
			visit(p.hits)
			p.hits = p.hits[:0]
		}
	}
	return lines
}

// WholeEscapes returns those that apply within an isolated candidate. All of
// them do only if its scheme was hidden: in a plain URL, "\n" is a slash and an n.
func WholeEscapes(all reading.Escapes, via record.Via) reading.Escapes {
	if via&^(record.Percent|record.Defang) != 0 {
		return all
	}
	return all & reading.Escapes(record.Percent|record.Defang)
}

// Whole reads all of text[start:end] as one URL, email, host or IP address.
func (p *Parser) Whole(text []byte, start, end int) lex.Hit {
	anchor := start
	end = start + len(bytes.TrimRightFunc(text[start:end], isPadding))
	start = end - len(bytes.TrimLeftFunc(text[start:end], isPadding))
	text = text[:end]
	h := lex.Hit{Kind: record.Domain, Start: int32(start), Authority: int32(start), End: int32(end), Anchor: int32(anchor)}
	line := text[start:]
	if p.readScheme(text, &h) {
		p.readAuthority(text, &h)
		return h
	}
	switch {
	case bytes.HasPrefix(line, []byte("//")):
		h.Kind = record.URL
		h.Authority += int32(len("//"))
		p.readAuthority(text, &h)
	case isRelative(line):
		p.readRelative(line, &h)
	case startsWithMailto(line):
		h.Kind = record.Email
		h.Authority += int32(len(mailto))
		p.readAuthority(text, &h)
	case isBareIPv6(line):
		p.readBareIPv6(line, &h)
	default:
		p.readAuthority(text, &h)
	}
	return h
}

func isRelative(line []byte) bool {
	if len(line) > 0 && startsPathOrLater(rune(line[0])) {
		return true
	}
	return bytes.HasPrefix(line, []byte("./")) || bytes.HasPrefix(line, []byte("../"))
}

func (p *Parser) readRelative(line []byte, h *lex.Hit) {
	h.Kind = record.RelativeURL
	h.HostStart, h.HostEnd = h.Start, h.Start
	h.Path = h.Start
	if !p.HasBase {
		h.Host = line // so that different URLs have different keys
		h.ContextReason = record.NoBase
	}
}

func startsWithMailto(line []byte) bool {
	return len(line) >= len(mailto) && lex.FollowsMailto(line[:len(mailto)])
}

func isBareIPv6(line []byte) bool {
	if bytes.Count(line, []byte(":")) < 2 {
		return false
	}
	_, ok := host.Literal(view.String(line), host.Bare)
	return ok
}

// readBareIPv6 gives the host the brackets by which a host.Resolver knows an IPv6 address.
func (p *Parser) readBareIPv6(line []byte, h *lex.Hit) {
	used := len(p.decoded)
	p.decoded = append(p.decoded, '[')
	p.decoded = append(p.decoded, line...)
	p.decoded = append(p.decoded, ']')
	h.Kind = record.IP
	h.Host = p.decoded[used:]
	h.HostStart, h.HostEnd = h.Start, h.End
	h.Path = h.End
}

// HasMailto reports whether a hit that a Parser read starts with "mailto:".
func HasMailto(h *lex.Hit) bool { return h.Kind == record.Email && h.Authority > h.Start }
