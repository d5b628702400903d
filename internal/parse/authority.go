package parse

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// An authority is "user:password@host:port", divided by offsets in the text.
type authority struct {
	hostStart, hostEnd, end int
	atSigns                 int
	hasPassword             bool
	via                     record.Via // how the "@" signs were written
}

// readAuthority finds the host and the port. Without a scheme, an "@" with no
// password before it makes the text an email.
func (p *Parser) readAuthority(text []byte, h *lex.Hit) {
	decoder := WholeDecoder(p.Decoder, h.Via)
	a := splitAuthority(text, int(h.Authority), h.Level, decoder)
	h.Via |= a.via
	h.HostStart, h.HostEnd = int32(a.hostStart), int32(a.hostEnd)
	h.Path = int32(a.end)
	p.readHost(text[a.hostStart:a.hostEnd], h, decoder)

	if h.Kind == record.Domain && a.atSigns > 0 && !a.hasPassword {
		h.Kind = record.Email
	}
	if h.Kind == record.Email {
		h.Origin = host.Email
		if a.atSigns > 1 {
			h.Host = nil
			h.ContextReason = record.MultipleAt
		}
		return
	}
	if a.hostEnd < a.end {
		p.port = decoder.Append(p.port[:0], text[a.hostEnd:a.end], h.Level)
		if _, ok := portNumber(p.port); !ok {
			h.ContextReason = record.InvalidPort
		}
	}
	if h.Kind == record.Domain && looksLikeAddress(h.Host) {
		h.Kind = record.IP
		h.Origin = host.Bare
	}
}

// splitAuthority divides the authority at text[start]. The host follows the last "@".
func splitAuthority(text []byte, start int, level uint8, decoder escape.Decoder) authority {
	a := authority{hostStart: start, end: start}
	colon := notFound
	inBrackets := false
	for a.end < len(text) {
		c := decoder.At(text, a.end)
		if c.Depth > level { // encoded more often than the URL, so no delimiter
			c.R = escape.Noise
		}
		if startsPathOrLater(c.R) || c.R == '\\' {
			break
		}
		switch {
		case c.R == '@':
			a.atSigns++
			a.hasPassword = a.hasPassword || colon != notFound
			a.hostStart = c.End
			a.via |= c.Via
			colon = notFound
			inBrackets = false
		case c.R == '[' || c.R == ']':
			inBrackets = c.R == '['
		case c.R == ':' && colon == notFound && !inBrackets:
			colon = a.end
		}
		a.end = c.End
	}
	a.hostEnd = a.end
	if colon != notFound {
		a.hostEnd = colon
	}
	return a
}

func looksLikeAddress(name []byte) bool {
	_, isIPv4 := host.DottedQuad(view.String(name))
	return isIPv4 || bytes.HasPrefix(name, []byte("["))
}

// readHost sets h.Host to written with its escapes undone.
func (p *Parser) readHost(written []byte, h *lex.Hit, decoder escape.Decoder) {
	// Tabs and line ends go first, since one may stand within an escape. A soft line break needs its own.
	if bytes.ContainsFunc(written, isIgnored) && !decoder.Undoes(record.QuotedPrintable) {
		written = bytes.Join(bytes.FieldsFunc(written, isIgnored), nil)
	}
	// The standard percent-decodes a host once, but nothing between brackets.
	hostLevel := h.Level + 1
	if bytes.HasPrefix(written, []byte("[")) {
		hostLevel = h.Level
	}
	used := len(p.decoded)
	for i := 0; i < len(written); {
		c := decoder.At(written, i)
		switch {
		case c.R == escape.Noise, c.Via == 0 && isIgnored(c.R):
		case staysAsWritten(c, h.Level, hostLevel):
			p.decoded = append(p.decoded, written[i:c.End]...)
		default:
			p.decoded = utf8.AppendRune(p.decoded, c.R)
			h.Via |= c.Via
		}
		i = c.End
	}
	h.Host = p.decoded[used:]
}

// staysAsWritten reports whether a host's character is no escape, or one that is not undone.
func staysAsWritten(c escape.Char, urlLevel, hostLevel uint8) bool {
	switch {
	case c.Via == 0, c.R == escape.Stop, c.R == utf8.RuneError:
		return true
	case c.R == '[': // %5B does not open an IPv6 address
		return c.Depth > urlLevel
	}
	return c.Depth > hostLevel
}
