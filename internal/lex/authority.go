package lex

import (
	"math"

	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// readAuthority fills in the host and the port of a URL whose Authority is known.
func (l *Lexer) readAuthority(h *Hit) {
	standard := *h
	l.readHostAndPort(&standard, int(h.Authority))
	if start, isLate := l.lateHostStart(&standard); isLate {
		l.readHostAndPort(h, start)
	} else {
		*h = standard
	}
}

// readHostAndPort fills in those of an authority that goes on at text[start].
func (l *Lexer) readHostAndPort(h *Hit, start int) {
	limit := l.limitAfter(int(h.Start))
	hostStart, isCut := l.skipUserinfo(h, start, limit)
	name := l.readHost(hostStart, hostRules{limit: limit, level: h.Level, inURL: true, starred: h.ends&afterStar != 0})
	portEnd, isValidPort := l.readPort(name.end, limit, h.Level)
	h.Host = l.hostOf(name, h.Level)
	h.HostStart, h.HostEnd = int32(hostStart), int32(name.end)
	h.Path = int32(portEnd)
	switch {
	case isCut || name.cut:
		h.ContextReason = record.TooLong
	case !isValidPort:
		h.ContextReason = record.InvalidPort
	case l.goesOnAsPattern(name):
		h.ContextReason = record.InvalidHost
	}
}

const maxPortDigits = len("65535")

// readPort reads ":port" at text[i] if it is there. Whatever is word-like after
// the colon is the port, so that ":${PORT}" and ":80a" are faults and not ":80".
func (l *Lexer) readPort(i, limit int, level uint8) (end int, valid bool) {
	c := l.at(i)
	if c.R != ':' || c.Depth() > level {
		return i, true
	}
	if l.at(c.End).R == '/' { // an empty port
		return c.End, true
	}
	port := partialPort{end: i, valid: true, empty: true}
	for {
		start := c.End
		c = l.at(start)
		if c.End > limit || l.startsWebURL(start) || !port.take(c, level) {
			return port.end, port.valid
		}
	}
}

// A partialPort is the state of readPort.
type partialPort struct {
	end    int  // after the last character that is surely part of it
	valid  bool // up to end
	empty  bool // up to end
	number int
	braces int  // how many are open
	faulty bool // something other than a digit came, perhaps after end
}

// take adds c, and reports false if c is no part of the port.
func (p *partialPort) take(c reading.Char, level uint8) bool {
	const tooHigh = math.MaxUint16 + 1
	isData := c.Depth() > level
	switch {
	case !isData && is(c.R, digit):
		p.number = min(p.number*10+int(c.R-'0'), tooHigh)
	case isData && dividesWords(c.R) && !p.empty:
		return false
	case c.R == ':', c.R == '_', c.R == '-' && p.empty:
		p.faulty = true
		return true // part of it only if more follows
	case c.R == '{':
		p.faulty = true
		p.braces++
	case c.R == '}' && p.braces > 0:
		p.braces--
	case isData, is(c.R, alpha), c.R == '$', c.R == '%', c.R == '*' && p.empty:
		p.faulty = true
	default:
		return false
	}
	p.end = c.End
	p.empty = false
	p.valid = !p.faulty && p.number < tooHigh
	return true
}
