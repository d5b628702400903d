package parse

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/lex"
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
	buffer                                  []byte
}

// ReadEndpoint fills in only Scheme and Port. They are valid until the next read.
func (p *Parts) ReadEndpoint(text []byte, h *lex.Hit, decoder escape.Decoder) {
	*p = Parts{Port: NoPort, buffer: p.buffer[:0]}
	if h.Kind == record.Email {
		return
	}
	if h.Kind == record.URL {
		p.Scheme = p.decodeScheme(text[h.Start:h.Authority], h.Via, decoder)
	}
	if port, ok := portNumber(p.decode(text[h.HostEnd:h.Path], h.Level, decoder)); ok {
		p.Port = port
	}
}

// Read fills in the parts of a hit whose End is known.
func (p *Parts) Read(text []byte, h *lex.Hit, decoder escape.Decoder) {
	p.ReadEndpoint(text, h, decoder)
	if h.Kind == record.Email {
		return
	}
	userinfo := p.decode(text[h.Authority:h.HostStart], h.Level, decoder)
	p.Userinfo = view.String(bytes.TrimSuffix(userinfo, []byte("@")))
	// In a query, "=41" is a value and no quoted-printable escape.
	inPath := decoder.InPath()&^escape.Decoder(record.QuotedPrintable) | escape.Decoder(h.Via&record.Backslash)
	rest := p.decode(text[h.Path:h.End], h.Level, inPath)
	rest, fragment, _ := bytes.Cut(rest, []byte("#"))
	path, query, _ := bytes.Cut(rest, []byte("?"))
	p.Path = view.String(path)
	p.Query = view.String(query)
	p.Fragment = view.String(fragment)
}

// decodeScheme returns the lower-case scheme of a text such as "HXXPS[:]//".
func (p *Parts) decodeScheme(written []byte, via record.Via, decoder escape.Decoder) string {
	const deepestLevel = 2
	scheme := p.decode(written, deepestLevel, decoder)
	scheme = scheme[:max(bytes.LastIndexByte(scheme, ':'), 0)]
	cleaned := scheme[:0]
	for _, c := range scheme {
		if !isIgnored(rune(c)) {
			cleaned = append(cleaned, byte(toLower(rune(c))))
		}
	}
	scheme = bytes.Trim(cleaned, "[(") // a defanged "[://]" leaves its bracket
	if via&record.Defang != 0 {
		escape.RefangScheme(scheme)
	}
	return view.String(scheme)
}

func (p *Parts) decode(text []byte, level uint8, decoder escape.Decoder) []byte {
	used := len(p.buffer)
	p.buffer = decoder.Append(p.buffer, text, level)
	return p.buffer[used:]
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
