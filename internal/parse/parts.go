package parse

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// NoPort is the Port of a URL that has none.
const NoPort = -1

// Parts are a URL's parts with the escapes that hid it undone. Its own
// percent-escapes stay.
type Parts struct {
	Scheme, Userinfo, Path, Query, Fragment string
	Port                                    int

	buffer  []byte
	readers readers
}

// ReadEndpoint fills in only Scheme and Port. They are valid until the next read.
func (p *Parts) ReadEndpoint(text []byte, h *lex.Hit, escapes reading.Escapes) {
	text, h = h.Readable(text)
	p.readUpTo(text, h, h.Path, escapes)
}

// Read fills in the parts of a hit whose End is known.
func (p *Parts) Read(text []byte, h *lex.Hit, escapes reading.Escapes) {
	text, h = h.Readable(text)
	t := p.readUpTo(text, h, h.End, escapes)
	if h.Kind == record.Email {
		return
	}
	userinfo := p.part(t, h.Authority, h.HostStart, record.Defang&^record.Via(escapes))
	p.Userinfo = view.String(bytes.TrimSuffix(userinfo, []byte("@")))
	// In a query, "=3D" is a value and no quoted-printable escape.
	literal := record.QuotedPrintable | record.DNSLabels | record.Backslash&^h.Via | record.Defang&^record.Via(escapes)
	rest, fragment, _ := bytes.Cut(p.part(t, h.Path, h.End, literal), []byte("#"))
	path, query, _ := bytes.Cut(rest, []byte("?"))
	p.Path = view.String(path)
	p.Query = view.String(query)
	p.Fragment = view.String(fragment)
}

// readUpTo fills in Scheme and Port, and returns the reading of a hit up to a position. An email has none.
func (p *Parts) readUpTo(text []byte, h *lex.Hit, end int32, escapes reading.Escapes) *reading.Text {
	*p = Parts{Port: NoPort, buffer: p.buffer[:0], readers: p.readers}
	if h.Kind == record.Email {
		return nil
	}
	t := p.readers.of(escapes, h.Via).ReadToDepth(text, int(h.Start), int(end), int(h.Level))
	if h.Kind == record.URL {
		p.Scheme = schemeOf(p.part(t, h.Start, h.Authority, 0), h.Via)
	}
	if port, ok := portNumber(p.part(t, h.HostEnd, h.Path, 0)); ok {
		p.Port = port
	}
	return t
}

// part copies what was written between two positions. The literal escapes stay as they are.
func (p *Parts) part(t *reading.Text, from, to int32, literal record.Via) []byte {
	used := len(p.buffer)
	if from < to {
		p.buffer = t.AppendReadable(p.buffer, t.Index(int(from)), t.Index(int(to)), uint8(reading.MaxDepth), literal)
	}
	return p.buffer[used:]
}

// schemeOf returns the lower-case scheme of a text such as "HXXPS://", which it rewrites.
func schemeOf(opening []byte, via record.Via) string {
	scheme := opening[:0]
	for _, c := range opening[:max(bytes.LastIndexByte(opening, ':'), 0)] {
		if !isIgnored(rune(c)) {
			scheme = append(scheme, byte(toLower(rune(c))))
		}
	}
	if via&record.Defang != 0 {
		host.RefangScheme(scheme)
	}
	return view.String(scheme)
}

// portNumber reads ":8443". A colon alone is valid, and NoPort.
func portNumber(text []byte) (port int, ok bool) {
	port = NoPort
	for _, c := range bytes.TrimPrefix(text, []byte(":")) {
		if isIgnored(rune(c)) {
			continue
		}
		if !isDigit(rune(c)) {
			return NoPort, false
		}
		port = max(port, 0)*10 + int(c-'0')
		if port > math.MaxUint16 {
			return NoPort, false
		}
	}
	return port, true
}

// EffectivePort returns the port, or else the scheme's default.
func (p *Parts) EffectivePort() int {
	if p.Port == NoPort {
		switch p.Scheme {
		case "http", "ws":
			return 80
		case "https", "wss":
			return 443
		case "ftp":
			return 21
		}
	}
	return p.Port
}
