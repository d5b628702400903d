package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// An endRule is what the text before a candidate adds to the rules for its end.
type endRule uint8

const (
	atApostrophe endRule = 1 << iota // one came before it
	atScheme                         // it is nested, or has no scheme
	atAmpersand                      // it is nested in a query
	atPath                           // it has no path
	afterStar                        // it is emphasized, so a trailing asterisk is no wildcard
	schemeless                       // it outranks only bare names
	pathOnly                         // it has no authority, so its path may start with anything
)

func endRuleAfter(before rune) endRule {
	switch before {
	case '\'':
		return atApostrophe
	case '*':
		return afterStar
	}
	return 0
}

type urlPart uint8

const (
	beforePath urlPart = iota
	inPath
	inQuery
	inFragment
	inDirective // a fragment's ":~:text=…"
)

// maxBrackets is the nesting at which UTS 58 gives up.
const maxBrackets = 125

// A walker follows a URL from its path to its end by the rules of UTS 58. It goes
// only as far as it is asked to, and can be asked again.
type walker struct {
	live     bool // the end is not reached yet
	part     urlPart
	ends     endRule
	level    uint8
	line     int32
	at       int // the next character
	end      int // after the last character that is surely part of the URL
	limit    int
	depth    int
	brackets [maxBrackets]rune
}

func (w *walker) start(h *Hit, line int32) {
	w.live, w.part, w.ends, w.level, w.line, w.depth = h.ends&atPath == 0, beforePath, h.ends, h.Level, line, 0
	w.at, w.end, w.limit = int(h.Path), int(h.Path), int(h.Start)+MaxMatch
}

// End returns where a hit ends.
func (l *Lexer) End(h *Hit) int {
	if h.ends&atPath != 0 {
		return int(h.Path)
	}
	w := &l.ending
	w.start(h, 0)
	if scheme := l.walk(w, w.limit+1, h.ends&atScheme != 0); scheme > 0 {
		w.start(h, 0)
		l.walk(w, scheme, false)
	}
	return w.end
}

// reaches reports whether the URL goes on to text[i].
func (l *Lexer) reaches(w *walker, i int) bool {
	if w.live {
		l.walk(w, i+1, false)
	}
	if !w.live && w.ends&schemeless == 0 {
		l.floor = max(l.floor, w.end)
	}
	return w.live
}

// walk takes in the characters that start before text[to]. With findScheme it
// stops at the colon of another URL, and returns where that one starts.
func (l *Lexer) walk(w *walker, to int, findScheme bool) (scheme int) {
	for w.live && w.at < to {
		if l.skipOrdinary(w, to, findScheme); !w.live || w.at == to {
			break
		}
		c := l.at(w.at)
		if findScheme && (c.R == ':' || c.R == '[') {
			if h, ok := l.schemeAt(w.at); ok {
				return int(h.Start)
			}
		}
		w.live = c.End <= w.limit && l.step(w, c)
		w.at = c.End
	}
	return 0
}

// step takes in one character, and reports whether the URL may go on.
func (l *Lexer) step(w *walker, c escape.Char) bool {
	switch {
	case c.Via == record.QuotedPrintable && w.part != beforePath:
		// A soft break joins only a scheme, host or address. In a path "=" is itself.
		w.end = c.End
		lineEnd := bytes.IndexAny(l.text[w.at:c.End], "\r\n")
		if lineEnd >= 0 {
			w.end = w.at + lineEnd
		}
		return lineEnd < 0
	case c.R == escape.Noise:
		return c.Via&record.ANSI != 0
	case c.Depth > w.level:
		if w.part != beforePath {
			w.end = c.End
		}
		return w.part != beforePath
	case endsURL(c, w.level, w.ends) || l.text[w.at] == ' ':
		return false
	case (c.R == ',' || c.R == ';' || c.R == '|') && l.startsItem(c.End):
		return false
	case !w.enter(c.R, l.text[w.at:]):
		return false
	}
	switch termOf(c.R) {
	case soft:
		return true
	case opening:
		if w.depth == maxBrackets {
			return false
		}
		w.brackets[w.depth] = c.R
		w.depth++
	case closing:
		if w.depth == 0 || w.brackets[w.depth-1] != openingOf(c.R) {
			return false
		}
		w.depth--
	}
	w.end = c.End
	return true
}

// enter moves on to the part or segment that r starts; no bracket spans two. It
// reports false if the URL has no path.
func (w *walker) enter(r rune, rest []byte) bool {
	switch {
	case r == '?' && w.part < inQuery:
		w.part = inQuery
	case r == '#' && w.part < inFragment:
		w.part = inFragment
	case w.part == beforePath:
		w.part = inPath
		return r == '/' || r == '\\' || w.ends&pathOnly != 0
	case r == ':' && w.part == inFragment && len(rest) >= 3 && string(rest[:3]) == ":~:":
		w.part = inDirective
	case r == '/' && w.part == inPath:
	case (r == '=' || r == '&') && (w.part == inQuery || w.part == inDirective):
	case r == ',' && w.part == inDirective:
	default:
		return true
	}
	w.depth = 0
	return true
}

// startsItem reports whether a candidate starts at text[i], after a list's separator.
func (l *Lexer) startsItem(i int) bool {
	defer func(used int) { l.decoded = l.decoded[:used] }(len(l.decoded))
	c, at := l.next(i)
	first := at
	for is(c.R, localChar) && at < i+maxLocal {
		c, at = l.next(c.End)
	}
	rules := hostRules{limit: at + 2*maxLocal, level: anyLevel, bare: true}
	switch {
	case at == first:
		return false
	case c.R == '@':
		return l.isComplete(l.readHost(c.End, rules).name)
	case c.R == ':' || c.R == '[':
		if h, ok := l.schemeAt(at); ok {
			return int(h.Start) == first
		}
		if FollowsMailto(l.text[:c.End]) {
			return true
		}
	}
	if l.Modes&dottedModes == 0 {
		return false
	}
	kind, doubt, ok := l.judgeName(l.readHost(first, rules), nameContext{})
	return ok && doubt == record.NoReason && (kind == record.Domain || l.Modes&IPs != 0)
}
