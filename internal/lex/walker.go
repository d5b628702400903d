package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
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
	level    uint8 // see escape.Separator
	line     int32 // on which the path starts, or unknownLine
	at       int   // the next character
	end      int   // after the last character that is surely part of the URL
	limit    int   // the URL ends there at the latest
	depth    int   // how many brackets are open
	brackets [maxBrackets]rune
}

// start puts the walker at the path of h.
func (w *walker) start(h *Hit, line int32) {
	w.live = h.ends&atPath == 0
	w.part = beforePath
	w.ends = h.ends
	w.level = h.Level
	w.line = line
	w.at, w.end = int(h.Path), int(h.Path)
	w.limit = int(h.Start) + MaxMatch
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
	w := &l.endWalker
	w.start(h, unknownLine)
	nextURL := l.walk(w, w.limit+1, h.ends&atScheme != 0)
	if nextURL > 0 { // the walk has taken in its scheme, so go again and stop before it
		w.start(h, unknownLine)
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
		c := l.decodeAt(w.at, l.decoder.InPath())
		if findScheme && mayStartSeparator(c.R) {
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

// mayStartSeparator reports whether r starts "://" or "[://]".
func mayStartSeparator(r rune) bool { return r == ':' || r == '[' }

// step takes in one character, and reports whether the URL may go on.
func (l *Lexer) step(w *walker, c escape.Char) bool {
	switch {
	case c.Via == record.QuotedPrintable && w.part != beforePath:
		return w.takeLiterally(l.text[w.at:c.End])
	case c.R == escape.Noise:
		return c.Via&record.ANSI != 0
	case c.Depth > w.level: // data, whatever it decodes to
		if w.part == beforePath {
			return false
		}
		w.end = c.End
		return true
	case endsURL(c, w.level, w.ends), l.text[w.at] == ' ':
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

// takeLiterally takes in what reads as quoted-printable, up to a line's end. A
// soft break joins only a scheme, host or address; in a path "=" is itself.
func (w *walker) takeLiterally(written []byte) (goesOn bool) {
	lineEnd := bytes.IndexAny(written, " \t\r\n")
	if lineEnd >= 0 {
		w.end = w.at + lineEnd
		return false
	}
	w.end = w.at + len(written)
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
	defer l.dropDecoded(len(l.decoded))
	c, at := l.next(i)
	first := at
	for is(c.R, localChar) && at < i+maxLocal {
		c, at = l.next(c.End)
	}
	rules := hostRules{limit: at + maxNameText, level: anyLevel, bare: true}
	switch {
	case at == first:
		return false
	case c.R == '@':
		return l.isComplete(l.readHost(c.End, rules).name)
	case mayStartSeparator(c.R):
		h, ok := l.schemeAt(at)
		if ok {
			return int(h.Start) == first
		}
		if FollowsMailto(l.text[:c.End]) {
			return true
		}
	}
	if !l.finds.dotted {
		return false
	}
	kind, doubt, ok := l.judgeName(&foundName{text: l.readHost(first, rules), start: first})
	isWanted := kind == record.Domain || l.finds.ips
	return ok && isWanted && doubt != doubtfulForm
}
