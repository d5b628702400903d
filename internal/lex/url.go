package lex

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const (
	maxScheme  = 32
	maxSlashes = 16
)

// url adds the URL whose scheme ends at text[colon], if there is one.
func (l *Lexer) url(colon int) bool {
	h, ok := l.schemeAt(colon)
	if !ok {
		return false
	}
	l.readAuthority(&h)
	l.openURL(&h, math.MaxInt32)
	l.emit(&h, colon)
	return true
}

// openURL notes whether h is nested, and makes it the URL that the lexer is in.
// line is that on which its path starts, if that is known.
func (l *Lexer) openURL(h *Hit, line int32) {
	if !l.outer.live || l.outer.ends&schemeless != 0 || !l.reaches(&l.outer, int(h.Start)) {
		l.outer.start(h, line)
		l.inner.live = false
		return
	}
	h.Via |= record.Nested
	h.ends |= atScheme | l.outer.ends&atApostrophe
	if l.outer.part != inPath && l.outer.level == h.Level {
		h.ends |= atAmpersand
	}
	l.outer.limit = int(h.Start) + MaxMatch // so that being nested depends only on the text nearby
	l.inner.start(h, line)
}

// schemeAt reads the scheme that ends at text[colon], and its slashes.
func (l *Lexer) schemeAt(colon int) (h Hit, ok bool) {
	separator, ok := l.decoder.SeparatorAt(l.text, colon, maxSlashes)
	if !ok || separator.Slashes < 2 || l.Delimiter == ':' || l.Delimiter == '/' {
		return h, false
	}
	w, ok := l.wordBefore(colon, colon-4*maxScheme, schemeChar, false)
	if !ok {
		return h, false
	}
	w.dropFirst(max(len(w.letters)-maxScheme, 0))
	written := l.scheme[:len(w.letters)]
	for i, c := range w.letters {
		written[i] = byte(c.r) | 0x20 // digits and + - . have the bit already
	}
	scheme, via := l.pickScheme(written)
	if len(scheme) == 0 {
		return h, false
	}
	w.dropFirst(len(written) - len(scheme))
	h = Hit{Start: w.letters[0].start, Kind: record.URL, Origin: host.SchemeOrigin(view.String(scheme))}
	if !isWebScheme(scheme) { // only they skip further slashes; file:///etc has no authority
		if separator, _ = l.decoder.SeparatorAt(l.text, colon, 2); !l.startsAuthority(separator.End) {
			return h, false
		}
	}
	h.Authority, h.Level, h.Via = int32(separator.End), separator.Level, via|separator.Via|w.via()
	h.ends = endRuleAfter(w.before[0].r)
	return h, true
}

func isWebScheme(scheme []byte) bool { return string(scheme) == "http" || string(scheme) == "https" }

func (l *Lexer) startsAuthority(i int) bool {
	c, _ := l.next(i)
	return c.R != '/' && c.R != '\\' && termOf(c.R) != hard && termOf(c.R) != closing
}

// pickScheme returns the end of a lower-case word that is a scheme in this mode.
func (l *Lexer) pickScheme(word []byte) (scheme []byte, via record.Via) {
	if l.Modes&Defanged != 0 {
		if scheme, ok := escape.RefangScheme(word); ok {
			return scheme, record.Defang
		}
	}
	for _, web := range [...]string{"http", "https"} {
		// Text often runs into a URL, but git+https is a scheme of its own.
		if rest, ok := bytes.CutSuffix(word, []byte(web)); ok && (l.Modes&Schemes == 0 || !bytes.HasSuffix(rest, []byte("+"))) {
			return word[len(rest):], 0
		}
	}
	if l.Modes&Schemes == 0 {
		return nil, 0
	}
	if tail := word[bytes.LastIndexAny(word, ".-")+1:]; host.SchemeOrigin(view.String(tail)) == host.NetworkURL {
		word = tail
	}
	return bytes.TrimLeft(word, digits+"+-."), 0
}

// readAuthority fills in the host and the port of a URL whose Authority is known.
func (l *Lexer) readAuthority(h *Hit) {
	limit := int(h.Start) + MaxMatch
	hostStart, via, cut := l.skipUserinfo(h, limit)
	name := l.readHost(hostStart, hostRules{limit: limit, level: h.Level, starred: h.ends&afterStar != 0})
	h.Host, h.HostStart, h.HostEnd, h.Via = name.name, int32(hostStart), int32(name.end), h.Via|via|name.via
	end, valid := l.readPort(name.end, limit, h.Level)
	h.Path = int32(end)
	switch {
	case cut || name.cut:
		h.Doubt = record.TooLong
	case !valid:
		h.Doubt = record.InvalidPort
	case len(name.name) > 0 && goesOnAsTemplate(l.text[name.end:], name.name[len(name.name)-1] == '.'):
		h.Doubt = record.InvalidHost
	}
}

// goesOnAsTemplate reports whether a placeholder and more labels follow what was
// read as a host, as they do after the "dev" of api.dev.<region>.example.com.
func goesOnAsTemplate(after []byte, joined bool) bool {
	after = after[:min(len(after), 64)]
	rest := bytes.TrimLeft(after, ".-")
	joined = joined || len(rest) < len(after)
	for _, marks := range [...][2]string{{"[", "]"}, {"<", ">"}, {"#{", "}"}, {"(", ")"}} {
		if inside, ok := bytes.CutPrefix(rest, []byte(marks[0])); ok && (joined || marks[0] == "[") {
			more, closed := bytes.CutPrefix(bytes.TrimLeft(inside, letters+digits+"-_|"), []byte(marks[1]))
			return closed && len(more) > 1 && (more[0] == '.' || more[0] == '-') && class[more[1]]&alnum != 0
		}
	}
	return false
}

// skipUserinfo returns where the host starts: after the authority's last "@".
// cut reports that the authority runs past the limit, so the host is not known.
func (l *Lexer) skipUserinfo(h *Hit, limit int) (hostStart int, via record.Via, cut bool) {
	var (
		seen     record.Via
		brackets int
		colon    bool // a colon came, so this may be a password
		port     bool // and only digits since, so it is more likely a port
	)
	hostStart = int(h.Authority)
	for i := hostStart; ; {
		if !port {
			i = l.skipAlnum(i, limit)
		}
		c, _ := l.next(i)
		i, seen = c.End, seen|c.Via
		if c.R < 0 || c.Depth <= h.Level && endsURL(c, h.Level, h.ends) {
			return hostStart, via, false
		}
		if i > limit {
			return hostStart, via, true
		}
		if c.Depth > h.Level {
			port = false
			continue
		}
		switch c.R {
		case '/', '?', '#', '\\':
			return hostStart, via, false
		case ',', ';', '&', '\'', '|':
			if !colon || port && c.R != '\'' && c.R != '&' {
				return hostStart, via, false
			}
		case '@':
			hostStart, via, colon = i, seen, false
		case '(', '[', '{':
			brackets++
		case ')', ']', '}':
			if brackets--; brackets < 0 {
				return hostStart, via, false
			}
			colon = colon && c.R != ']' // those were an IPv6 address's
		}
		port = c.R == ':' && !colon || port && is(c.R, digit)
		colon = colon || c.R == ':'
	}
}

// readPort reads ":port" at text[i] if it is there. Whatever is word-like after
// the colon is the port, so that ":${PORT}" and ":80a" are faults and not ":80".
func (l *Lexer) readPort(i, limit int, level uint8) (end int, valid bool) {
	c, _ := l.next(i)
	if c.R != ':' || c.Depth > level {
		return i, true
	}
	end, valid = i, true
	if after, _ := l.next(c.End); after.R == '/' {
		return c.End, true
	}
	for number, braces, fault := 0, 0, false; ; {
		if c, _ = l.next(c.End); c.End > limit || l.startsWebURL(c) {
			return end, valid
		}
		switch {
		case c.Depth <= level && is(c.R, digit):
			number = min(number*10+int(c.R-'0'), 1<<20)
		case c.R == ':' || c.R == '_' || c.R == '-' && end == i:
			fault = true // if more follows
			continue
		case c.R == '{':
			fault, braces = true, braces+1
		case c.R == '}' && braces > 0:
			braces--
		case c.Depth > level || is(c.R, alpha) || c.R == '$' || c.R == '%' || c.R == '*' && end == i:
			fault = true
		default:
			return end, valid
		}
		end, valid = c.End, !fault && number <= math.MaxUint16
	}
}

// endsURL reports whether c, taken as a delimiter, ends a URL wherever it stands.
func endsURL(c escape.Char, level uint8, rule endRule) bool {
	switch c.R {
	case '\'':
		return rule&atApostrophe != 0
	case '&':
		return c.Depth < level || rule&atAmpersand != 0
	case '+': // a space, in the query that holds an encoded URL
		return c.Depth < level
	}
	return termOf(c.R) == hard
}
