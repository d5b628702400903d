package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// An endRule is what the text before a candidate adds to the rules for its end.
type endRule uint8

const (
	atApostrophe    endRule = 1 << iota // one came before it
	atScheme                            // it is nested, or has no scheme
	atAmpersand                         // it is nested in a query
	atPath                              // it has no path
	afterStar                           // it is emphasized, so a trailing asterisk is no wildcard
	schemeless                          // it outranks only bare names
	pathOnly                            // its path may start with anything, as it may without an authority
	afterUnderscore                     // it may be wrapped: see wrappedEnd
)

func endRuleAfter(before rune) endRule {
	switch before {
	case '\'':
		return atApostrophe
	case '*':
		return afterStar
	case '_':
		return afterUnderscore
	}
	return 0
}

// A urlPart is where in a URL a walker is.
type urlPart uint8

const (
	beforePath urlPart = iota
	inPath
	inQuery
	inFragment
	inDirective // a fragment's ":~:text=…"
)

// directiveMark starts the directives of a fragment.
const directiveMark = ":~:"

// maxBrackets is the nesting at which UTS 58 gives up.
const maxBrackets = 125

// A walker follows a URL from its path to its end by the rules of UTS 58. It goes
// only as far as it is asked to, and can be asked again.
type walker struct {
	live     bool // the end is not reached yet
	part     urlPart
	ends     endRule
	level    uint8 // see reading.Separator
	line     int32 // on which the path starts, or unknownLine
	at       int   // the next character
	end      int   // after the last character that is surely part of the URL
	limit    int   // the URL ends there at the latest
	depth    int   // how many brackets are open
	brackets [maxBrackets]rune
}

// start puts the walker at the path of h, which ends at limit at the latest.
func (w *walker) start(h *Hit, line int32, limit int) {
	w.live = h.ends&atPath == 0
	w.part = beforePath
	w.ends = h.ends
	w.level = h.Level
	w.line = line
	w.at, w.end = int(h.Path), int(h.Path)
	w.limit = limit
	w.depth = 0
}

func (w *walker) hasScheme() bool { return w.ends&schemeless == 0 }

// End returns where a hit ends.
func (l *Lexer) End(h *Hit) int {
	if h.End != 0 {
		return int(h.End)
	}
	if h.ends&atPath != 0 {
		return int(h.Path)
	}
	if end, ok := l.plainEnd(h); ok {
		return end
	}
	return l.endInReading(h)
}

// walkToEnd is End for a hit in the reading in hand.
func (l *Lexer) walkToEnd(h *Hit) int {
	w, limit := &l.endWalker, l.limitAfter(int(h.Start))
	w.start(h, unknownLine, limit)
	nextURL := l.walk(w, w.limit+1, h.ends&atScheme != 0)
	if nextURL > 0 { // the walk has taken in its scheme, so go again and stop before it
		w.start(h, unknownLine, limit)
		l.walk(w, nextURL, false)
	}
	return w.end
}

// walk takes in the characters that start before text[to]. With findScheme it
// stops at the colon of another URL, and returns where that one starts, or else 0.
func (l *Lexer) walk(w *walker, to int, findScheme bool) (nextURL int) {
	for w.live && w.at < to {
		l.skipOrdinary(w, to, findScheme)
		if !w.live || w.at == to {
			break
		}
		c := l.at(w.at)
		if findScheme && c.R == ':' {
			h, ok := l.schemeAt(w.at)
			if ok {
				return int(h.Start)
			}
		}
		w.live = c.End <= w.limit && l.step(w, c)
		w.at = c.End
	}
	return 0
}

// step takes in one character, and reports whether the URL may go on.
func (l *Lexer) step(w *walker, c reading.Char) bool {
	switch {
	case c.IsBackslashed() && w.part == beforePath: // a browser takes that for a slash
		w.part = inPath
	case c.Depth() > w.level, c.IsLiteralInPath() && !c.IsBackslashed(): // data, whatever it decodes to
		if w.part == beforePath {
			return false
		}
		w.end = c.End
		return true
	case endsURL(c, w.level, w.ends), c.IsEscaped() && l.finds.defanged && l.firstWritten(w.at) == ' ':
		return false
	case l.endsWrappedURL(w, c):
		w.end = min(w.end, c.End-len(wrappedEnd))
		return false
	case isListSeparator(c.R) && l.startsItem(c.End):
		return false
	case !w.enterPart(c.R, l.text[w.at:]):
		return false
	}
	switch linkTermOf(c.R) {
	case termSoft:
		return true
	case termOpen:
		if w.depth == maxBrackets {
			return false
		}
		w.brackets[w.depth] = c.R
		w.depth++
	case termClose:
		if w.depth == 0 || w.brackets[w.depth-1] != openingOf(c.R) {
			return false
		}
		w.depth--
	}
	w.end = c.End
	return true
}

// enterPart moves on to the part or segment that r starts; no bracket spans two. It
// reports false if the URL has no path.
func (w *walker) enterPart(r rune, rest []byte) bool {
	switch {
	case r == '?' && w.part < inQuery:
		w.part = inQuery
	case r == '#' && w.part < inFragment:
		w.part = inFragment
	case w.part == beforePath:
		w.part = inPath
		return isSlash(r) || w.ends&pathOnly != 0
	case r == ':' && w.part == inFragment && bytes.HasPrefix(rest, []byte(directiveMark)):
		w.part = inDirective
	case !w.part.isDividedBy(r):
		return true
	}
	w.depth = 0
	return true
}

// isDividedBy reports whether r starts a new segment of the part.
func (p urlPart) isDividedBy(r rune) bool {
	switch r {
	case '/':
		return p == inPath
	case '=', '&':
		return p == inQuery || p == inDirective
	case ',':
		return p == inDirective
	}
	return false
}

func isListSeparator(r rune) bool { return r == ',' || r == ';' || r == '|' }

// startsItem reports whether a candidate starts at text[i], after a list's separator.
func (l *Lexer) startsItem(i int) bool {
	at := i
	for is(l.at(at).R, localChar) && at < i+maxLocal {
		at++
	}
	c := l.at(at)
	rules := hostRules{limit: at + maxNameText, level: anyLevel, bare: true}
	switch {
	case at == i:
		return false
	case c.R == '@':
		return l.isComplete(l.readHost(c.End, rules).name)
	case c.R == ':':
		h, ok := l.schemeAt(at)
		if ok {
			return int(h.Start) == i
		}
		if FollowsMailto(l.text[:c.End]) {
			return true
		}
	}
	if !l.finds.dotted {
		return false
	}
	kind, doubt, ok := l.judgeName(l.readHost(i, rules))
	isWanted := kind == record.Domain || l.finds.ips
	return ok && isWanted && doubt != classify.ByForm
}

// wrappedEnd follows a link in version 3 of Proofpoint's URL Defense: https://urldefense.com/v3/__https://example.org/a__;!!…
const wrappedEnd = "__;"

// endsWrappedURL reports whether c, at the walker's place, completes that mark.
func (l *Lexer) endsWrappedURL(w *walker, c reading.Char) bool {
	return c.R == ';' && w.part != beforePath && w.ends&afterUnderscore != 0 && bytes.HasSuffix(l.text[:c.End], []byte(wrappedEnd))
}
