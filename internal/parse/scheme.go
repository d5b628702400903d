package parse

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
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
	if p.Decoder.Undoes(record.Defang) {
		if refanged, ok := escape.RefangScheme(scheme); ok {
			scheme = refanged
			via = record.Defang
		}
	}
	name := view.String(bytes.TrimPrefix(scheme, []byte(jdbc+":")))
	separator, ok := p.separatorAt(text, end, isSpecialScheme(name))
	if !ok {
		return false
	}
	h.Kind = record.URL
	h.Authority = int32(separator.End)
	h.Level = separator.Level
	h.Via = via | separator.Via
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
func (p *Parser) separatorAt(text []byte, i int, isSpecial bool) (escape.Separator, bool) {
	decoder := p.Decoder
	if bytes.HasPrefix(text[i:], []byte("://")) { // a plain URL, in which a backslash is one more slash
		decoder = 0
	}
	if !isSpecial {
		separator, ok := decoder.SeparatorAt(text, i, 2)
		return separator, ok && separator.Slashes >= 2
	}
	separator, ok := decoder.SeparatorAt(text, i, len(text))
	if !ok {
		return separator, false
	}
	skipped := "/\t\n\r"
	if decoder == 0 {
		skipped = "/\t\n\r\\"
	}
	separator.End = len(text) - len(bytes.TrimLeft(text[separator.End:], skipped))
	return separator, true
}
