package lex

import (
	"bytes"
	"unicode"

	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// skipUserinfo returns where the host starts: after the authority's last "@".
// cut reports that the authority runs past the limit, so the host is not known.
func (l *Lexer) skipUserinfo(h *Hit, start, limit int) (hostStart int, cut bool) {
	var state authorityState
	hostStart = start
	for i := hostStart; ; {
		if !state.inPort {
			i = l.skipAlnum(i, limit)
		}
		c := l.at(i)
		i = c.End
		isData := c.Depth() > h.Level
		switch {
		case c.R < 0, !isData && endsURL(c, h.Level, h.ends), isPathsBackslash(c, h):
			return hostStart, false
		case i > limit:
			return hostStart, true
		case isData:
			state.inPort = false
		case state.endsAt(c.R):
			return hostStart, false
		default:
			state.take(c.R)
			if c.R == '@' {
				hostStart = i
			}
		}
	}
}

// isPathsBackslash reports whether c is an escape that a browser would read as a slash and the start of a
// path. It is one unless the URL's own colon was escaped that way.
func isPathsBackslash(c reading.Char, h *Hit) bool {
	return c.IsBackslashed() && h.Via&record.Backslash == 0
}

// An authorityState is what decides if punctuation is part of an authority.
type authorityState struct {
	brackets   int  // how many are open
	afterColon bool // so this may be a password
	inPort     bool // only digits came since that colon, so it is more likely a port
}

func (s *authorityState) endsAt(r rune) bool {
	switch r {
	case '/', '?', '#', '\\':
		return true
	case ',', ';', '|':
		return !s.afterColon || s.inPort
	case '&', '\'':
		return !s.afterColon
	case ')', ']', '}':
		return s.brackets == 0
	}
	return false
}

func (s *authorityState) take(r rune) {
	s.inPort = s.inPort && is(r, digit)
	switch r {
	case ':':
		s.inPort = !s.afterColon
		s.afterColon = true
	case '@':
		s.afterColon = false
	case '(', '[', '{':
		s.brackets++
	case ')', '}':
		s.brackets--
	case ']':
		s.brackets--
		s.afterColon = false // the colons were an IPv6 address's
	}
}

// maxPassword is how far past the URL Standard's authority an "@" is looked for.
const maxPassword = 256

// lateHostStart returns where the host starts if what the URL Standard takes for it is part of a user's
// name or password. People do not encode those, as in https://bob:pass#1@example.org or http://CORP\bob:pw@example.org.
func (l *Lexer) lateHostStart(h *Hit) (hostStart int, ok bool) {
	hasUserinfo := h.HostStart > h.Authority
	hasBadPort := h.ContextReason == record.InvalidPort
	isWhole := l.isCompleteOrLiteral(h.Host)
	mayBeEmailAsUser := hasUserinfo && hasBadPort // smtp://bob@example.com:pass#1@example.org
	if isWhole && !mayBeEmailAsUser || h.ContextReason == record.TooLong {
		return 0, false
	}
	c := l.at(int(h.Path))
	hasPort := h.Path > h.HostEnd
	portMayStartPassword := hasPort && (c.R == '#' || c.R == '?' || l.text[h.Path-1] == ':')
	followsColon := c.R == ':' || bytes.IndexByte(l.text[h.Authority:h.HostStart], ':') >= 0
	isInPassword := hasBadPort || portMayStartPassword || followsColon
	// A Windows domain in capitals shows that the \t of CORP\tom is no tab.
	isDomain := c.IsEscaped() && l.firstWritten(int(h.Path)) == '\\' && !bytes.ContainsFunc(h.Host, unicode.IsLower)
	isInUser := !isInPassword && (c.R == '\\' || c.IsBackslashed() || isDomain)
	if !isInPassword && !isInUser {
		return 0, false
	}
	return l.findLateHost(h, isInUser, hasBadPort || c.R == ':')
}

// findLateHost returns the start of the first whole host after an "@" in what follows a URL's
// authority. With anyHost, a host of one label will do where there is no other.
func (l *Lexer) findLateHost(h *Hit, isInUser, anyHost bool) (hostStart int, ok bool) {
	var last rune
	isInQuery, slashes := false, 0
	limit := int(h.Path) + maxPassword
	i := int(h.Path)
	if isInUser && !l.at(i).IsBackslashed() {
		i = l.at(i).End
	}
	for i < limit {
		c, start := l.at(i), i
		i = c.End
		if c.Depth() > h.Level {
			last = c.R
			continue
		}
		if c.R == '/' {
			slashes++
		}
		isPathOrQuery := !anyHost && (slashes > 1 || isInQuery && c.R == '=')
		if c.R < 0 || endsURL(c, h.Level, h.ends) || isPathOrQuery || isInUser && c.R == '/' || l.startsSeparator(start) {
			break
		}
		isInQuery = isInQuery || c.R == '?'
		isInUser = isInUser && c.R != ':'
		if c.R == '@' && !isInUser {
			isWhole, isNamed := l.judgeLateHost(c.End, h.Level)
			if isWhole {
				return c.End, true
			}
			if isNamed && anyHost && last != '/' { // but /@scope is a path
				hostStart, ok = c.End, true
			}
		}
		last = c.R
	}
	return hostStart, ok
}

func (l *Lexer) judgeLateHost(i int, level uint8) (isWhole, isNamed bool) {
	name := l.readHost(i, hostRules{limit: i + maxNameText, level: level, inURL: true}).name
	return l.isCompleteOrLiteral(name), len(name) > 0
}

// startsSeparator reports whether "://" stands at text[i].
func (l *Lexer) startsSeparator(i int) bool {
	separator, ok := l.reading.SeparatorAt(i, authoritySlashes)
	return ok && separator.Slashes >= authoritySlashes
}
