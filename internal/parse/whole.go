// Package parse takes a candidate whose span is known to its parts.
package parse

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A Parser reads isolated candidates. Unlike the lexer it has no surrounding text
// to guess about, so it follows the URL Standard to the letter.
type Parser struct {
	Decoder escape.Decoder
	HasBase bool
	decoded []byte
	hits    []lex.Hit
	scheme  [64]byte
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
		if p.hits = append(p.hits, hit); line[len(line)-1] == '\n' {
			lines++
		}
		if from += len(line); from == to || len(p.hits) == 256 {
			visit(p.hits)
			p.hits = p.hits[:0]
		}
	}
	return lines
}

// WholeDecoder returns the escapes that apply within an isolated candidate. All of
// them do only if its scheme was hidden: in a plain URL, "\n" is a slash and an n.
func WholeDecoder(d escape.Decoder, via record.Via) escape.Decoder {
	if via&^(record.Percent|record.Defang) != 0 {
		return d
	}
	return d & escape.Decoder(record.Percent|record.Defang)
}

// Whole reads all of text[start:end] as one URL, email, host or IP address.
func (p *Parser) Whole(text []byte, start, end int) lex.Hit {
	isPadding := func(r rune) bool { return r <= ' ' || r == '\uFEFF' || unicode.IsSpace(r) }
	anchor := start
	end = start + len(bytes.TrimRightFunc(text[start:end], isPadding))
	start = end - len(bytes.TrimLeftFunc(text[start:end], isPadding))
	text = text[:end]
	h := lex.Hit{Kind: record.Domain, Start: int32(start), Authority: int32(start), End: int32(end), Anchor: int32(anchor)}
	line := text[start:]
	switch {
	case p.readScheme(text, &h):
		h.Kind = record.URL
	case bytes.HasPrefix(line, []byte("//")):
		h.Kind, h.Authority = record.URL, int32(start+2)
	case isRelative(line):
		h.Kind, h.HostStart, h.HostEnd, h.Path = record.RelativeURL, h.Start, h.Start, h.Start
		if !p.HasBase {
			h.Host, h.Doubt = line, record.NoBase
		}
		return h
	case len(line) >= len("mailto:") && lex.FollowsMailto(line[:len("mailto:")]):
		h.Kind, h.Authority = record.Email, int32(start+len("mailto:"))
	case p.readBareIPv6(text, &h):
		return h
	}
	p.readAuthority(text, &h)
	return h
}

func isRelative(line []byte) bool {
	return len(line) > 0 && (line[0] == '/' || line[0] == '?' || line[0] == '#') ||
		bytes.HasPrefix(line, []byte("./")) || bytes.HasPrefix(line, []byte("../"))
}

// readScheme reads the scheme and its slashes, if the text starts with them.
func (p *Parser) readScheme(text []byte, h *lex.Hit) bool {
	scheme, i := p.scheme[:0], int(h.Start)
	for ; i < len(text) && len(scheme) < len(p.scheme); i++ {
		c := text[i] | 0x20
		if isIgnored(rune(text[i])) {
			continue
		}
		if (c < 'a' || c > 'z') && (len(scheme) == 0 || bytes.IndexByte([]byte("0123456789+-.:"), text[i]) < 0) {
			break
		}
		if text[i] == ':' && !bytes.Equal(scheme, []byte("jdbc")) {
			break
		}
		scheme = append(scheme, c)
	}
	var via record.Via
	if p.Decoder.Undoes(record.Defang) {
		if refanged, ok := escape.RefangScheme(scheme); ok {
			scheme, via = refanged, record.Defang
		}
	}
	name := view.String(bytes.TrimPrefix(scheme, []byte("jdbc:")))
	// The standard reads a host after any number of slashes, but only for these.
	most, special := 2, name == "http" || name == "https" || name == "ws" || name == "wss" || name == "ftp"
	if special {
		most = len(text)
	}
	decoder := p.Decoder
	if bytes.HasPrefix(text[i:], []byte("://")) { // a plain URL, in which a backslash is one more slash
		decoder = 0
	}
	separator, ok := decoder.SeparatorAt(text, i, most)
	if !ok || len(scheme) == 0 || separator.Slashes < 2 && !special {
		return false
	}
	for special && separator.End < len(text) && (isIgnored(rune(text[separator.End])) || text[separator.End] == '/' || decoder == 0 && text[separator.End] == '\\') {
		separator.End++
	}
	h.Authority, h.Level, h.Via, h.Origin = int32(separator.End), separator.Level, via|separator.Via, host.SchemeOrigin(name)
	return true
}

// isIgnored reports whether the standard removes r from a URL before it parses it.
func isIgnored(r rune) bool { return r == '\t' || r == '\n' || r == '\r' }

func (p *Parser) readBareIPv6(text []byte, h *lex.Hit) bool {
	line := text[h.Start:]
	if bytes.Count(line, []byte(":")) < 2 {
		return false
	}
	if _, ok := host.Literal(view.String(line), host.Bare); !ok {
		return false
	}
	used := len(p.decoded)
	p.decoded = append(append(append(p.decoded, '['), line...), ']')
	h.Kind, h.Host, h.HostStart, h.HostEnd, h.Path = record.IP, p.decoded[used:], h.Start, h.End, h.End
	return true
}

// readAuthority finds the host and the port. Without a scheme, an "@" with no
// password before it makes the text an email.
func (p *Parser) readAuthority(text []byte, h *lex.Hit) {
	decoder := WholeDecoder(p.Decoder, h.Via)
	hostStart, colon, end := int(h.Authority), -1, int(h.Authority)
	signs, hasPassword, inBrackets := 0, false, false
	for end < len(text) {
		c := decoder.At(text, end)
		if c.Depth > h.Level {
			c.R = escape.Noise
		}
		if c.R == '/' || c.R == '?' || c.R == '#' || c.R == '\\' {
			break
		}
		switch {
		case c.R == '@':
			hasPassword = hasPassword || colon >= 0
			signs, hostStart, colon, inBrackets, h.Via = signs+1, c.End, -1, false, h.Via|c.Via
		case c.R == '[' || c.R == ']':
			inBrackets = c.R == '['
		case c.R == ':' && colon < 0 && !inBrackets:
			colon = end
		}
		end = c.End
	}
	hostEnd := end
	if colon >= 0 {
		hostEnd = colon
	}
	h.HostStart, h.HostEnd, h.Path = int32(hostStart), int32(hostEnd), int32(end)
	p.readHost(text[hostStart:hostEnd], h, decoder)
	switch {
	case h.Kind == record.Email || h.Kind == record.Domain && signs > 0 && !hasPassword:
		if h.Kind, h.Origin = record.Email, host.Email; signs > 1 {
			h.Host, h.Doubt = nil, record.MultipleAt
		}
	case colon >= 0:
		if _, ok := portNumber(decoder.Append(nil, text[colon:end], h.Level)); !ok {
			h.Doubt = record.InvalidPort
		}
	}
	if h.Kind == record.Domain {
		if _, isAddress := host.DottedQuad(view.String(h.Host)); isAddress || bytes.HasPrefix(h.Host, []byte("[")) {
			h.Kind, h.Origin = record.IP, host.Bare
		}
	}
}

func (p *Parser) readHost(written []byte, h *lex.Hit, decoder escape.Decoder) {
	if bytes.ContainsFunc(written, isIgnored) && !decoder.Undoes(record.QuotedPrintable) { // even within an escape
		written = bytes.Join(bytes.FieldsFunc(written, isIgnored), nil)
	}
	used, level := len(p.decoded), h.Level+1
	if bytes.HasPrefix(written, []byte("[")) {
		level-- // the standard decodes nothing between brackets
	}
	for i := 0; i < len(written); {
		c := decoder.At(written, i)
		switch {
		case c.R == escape.Noise || c.Via == 0 && isIgnored(c.R):
		case c.Via == 0 || c.Depth > level || c.R == escape.Stop || c.R == utf8.RuneError || c.R == '[' && c.Depth > h.Level:
			p.decoded = append(p.decoded, written[i:c.End]...)
		default:
			p.decoded, h.Via = utf8.AppendRune(p.decoded, c.R), h.Via|c.Via
		}
		i = c.End
	}
	h.Host = p.decoded[used:]
}
