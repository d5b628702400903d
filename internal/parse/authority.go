package parse

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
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
	reader := p.readers.of(WholeEscapes(p.Escapes, h.Via), 0)
	a := splitAuthority(readUpToPath(reader, text, int(h.Authority)), int(h.Authority), h.Level)
	h.Via |= a.via
	h.HostStart, h.HostEnd = int32(a.hostStart), int32(a.hostEnd)
	h.Path = int32(a.end)
	p.readHost(text[a.hostStart:a.hostEnd], h, reader)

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
		if _, ok := portNumber(reader.ReadToDepth(text, a.hostEnd, a.end, int(h.Level)).Bytes); !ok {
			h.ContextReason = record.InvalidPort
		}
	}
	if h.Kind == record.Domain && looksLikeAddress(h.Host) {
		h.Kind = record.IP
		h.Origin = host.Bare
	}
}

// readUpToPath reads the text from an authority's start on, at least up to its end.
func readUpToPath(reader *reading.Reader, text []byte, start int) *reading.Text {
	end := len(text)
	if slash := bytes.IndexByte(text[start:], '/'); slash >= 0 && !bytes.HasSuffix(text[:start+slash], []byte("<")) {
		end = min(start+slash+len("/]"), end)
	}
	return reader.Read(text, start, end)
}

// splitAuthority divides the authority with which a reading starts. The host follows the last "@".
func splitAuthority(t *reading.Text, start int, level uint8) authority {
	a := authority{hostStart: start}
	colon, end := notFound, 0
	inBrackets := false
	for end < len(t.Bytes) {
		c := t.At(end)
		if c.Depth() > level { // encoded more often than the URL, so no delimiter
			c.R = reading.Stop
		}
		if startsPathOrLater(c.R) || c.R == '\\' {
			break
		}
		switch {
		case c.R == '@':
			a.atSigns++
			a.hasPassword = a.hasPassword || colon != notFound
			a.hostStart = t.End(c.End)
			a.via |= t.Via(end, c.End)
			colon = notFound
			inBrackets = false
		case c.R == '[' || c.R == ']':
			inBrackets = c.R == '['
		case c.R == ':' && colon == notFound && !inBrackets:
			colon = t.Start(end)
		}
		end = c.End
	}
	a.end = t.Start(end)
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
func (p *Parser) readHost(written []byte, h *lex.Hit, reader *reading.Reader) {
	// Tabs and line ends go first, since one may stand within an escape.
	if bytes.ContainsFunc(written, isIgnored) {
		written = bytes.Join(bytes.FieldsFunc(written, isIgnored), nil)
	}
	t := reader.Read(written, 0, len(written))
	// The standard percent-decodes a host once, but nothing between brackets, and %5B opens none.
	level := h.Level + 1
	if t.At(0).R == '[' {
		level = h.Level
	}
	used := len(p.decoded)
	p.decoded = t.AppendReadable(p.decoded, 0, len(t.Bytes), level, 0)
	h.Host = p.decoded[used:]
	if !bytes.Equal(h.Host, written) {
		h.Via |= t.Via(0, len(t.Bytes))
	}
}
