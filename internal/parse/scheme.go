package parse

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// jdbc stands before the scheme proper, as in jdbc:mysql://db.example.com.
const jdbc = "jdbc"

// readScheme makes h a URL, if the text starts with a scheme and its slashes.
func (p *Parser) readScheme(text []byte, h *lex.Hit) bool {
	scheme, end := p.schemeAt(text, int(h.Start))
	if len(scheme) == 0 {
		return false
	}
	var via record.Via
	if p.Escapes.Has(record.Defang) {
		if refanged, ok := host.RefangScheme(scheme); ok {
			scheme = refanged
			via = record.Defang
		}
	}
	name := view.String(bytes.TrimPrefix(scheme, []byte(jdbc+":")))
	separator, separatorVia, ok := p.separatorAt(text, end, isSpecialScheme(name))
	if !ok {
		return false
	}
	h.Kind = record.URL
	h.Authority = int32(separator.End)
	h.Level = separator.Level
	h.Via = via | separatorVia
	h.Origin = host.SchemeOrigin(name)
	return true
}

// schemeAt returns, in lower case, the word at text[start] that could be a scheme.
func (p *Parser) schemeAt(text []byte, start int) (scheme []byte, end int) {
	scheme = p.scheme[:0]
	for end = start; end < len(text) && len(scheme) < maxScheme; end++ {
		c := rune(text[end])
		if isIgnored(c) {
			continue
		}
		if !continuesScheme(scheme, c) {
			break
		}
		scheme = append(scheme, byte(toLower(c)))
	}
	return scheme, end
}

func continuesScheme(scheme []byte, c rune) bool {
	switch {
	case isLetter(c):
		return true
	case isDigit(c), c == '+', c == '-', c == '.':
		return len(scheme) > 0
	}
	return c == ':' && string(scheme) == jdbc
}

// isSpecialScheme reports whether the URL Standard reads a host after any number of slashes.
func isSpecialScheme(scheme string) bool {
	switch scheme {
	case "http", "https", "ws", "wss", "ftp":
		return true
	}
	return false
}

// separatorAt reads the colon at text[i] and the slashes between it and the authority.
func (p *Parser) separatorAt(text []byte, i int, isSpecial bool) (separator reading.Separator, via record.Via, ok bool) {
	const reach = 256
	t, skipped := new(reading.Plain(text)), "/\t\n\r\\"
	if isPlain := bytes.HasPrefix(text[i:], []byte("://")); !isPlain { // in a plain URL, a backslash is one more slash
		if i == len(text) || text[i] != ':' && !p.readers.of(p.Escapes, 0).HasEscape(text, i, i+1) {
			return separator, 0, false
		}
		t, skipped = p.readers.of(p.Escapes, 0).Read(text, i, min(i+reach, len(text))), "/\t\n\r"
	}
	colon, most := t.Index(i), len("//")
	if isSpecial {
		most = len(text)
	}
	separator, ok = t.SeparatorAt(colon, most)
	if !ok || !isSpecial && separator.Slashes < most {
		return separator, 0, false
	}
	via, separator.End = t.Via(colon, separator.End), t.End(separator.End)
	if isSpecial {
		separator.End = len(text) - len(bytes.TrimLeft(text[separator.End:], skipped))
	}
	return separator, via, true
}
