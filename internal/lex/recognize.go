package lex

import (
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/reading"
)

// Stage 2 turns events into hits. The general recognizers define the result: it is what Lexer.anchor
// finds if it is called on every byte of every word's reading. An event goes to a fast recognizer
// first, and if that declines, the general ones get the anchors that the event stands for.

// recognize adds the hits whose anchors are in text[from:to], a block at most, and
// returns the number of LFs there. The text starts on the given line.
func (l *Lexer) recognize(from, to, line int) (newlines int) {
	if l.config.Path == EveryByte {
		return l.recognizeEveryByte(from, to, line)
	}
	events, newlines := l.scanner.scan(l.text, from, to, line)
	tail := l.cutTokenStart(from, to)
	for len(events) > 0 && int(events[len(events)-1].At) >= tail {
		events = events[:len(events)-1]
	}
	l.visited, l.line = from, int32(line)
	l.tryCutWord(from, to)
	text := l.text
	for i := 0; i < len(events); i++ {
		e := &events[i]
		at := int(e.At)
		if at+1 < len(text) && text[at+1] == 0 {
			l.noteUTF16(at)
		}
		kind := l.table.events[text[at]]
		if at < max(l.escaped.readUpTo, l.visited) || kind.canBeClaimed() && l.overlap.isClaimed(at) { // as a URL's host is
			continue
		}
		l.line = e.Line
		if l.hasOnlyPercents && l.fastAmongPercents(events[i:], kind) {
			l.visited = at + 1
			continue
		}
		switch kind {
		case colonEvent:
			run := events[i:]
			if l.finds.byTokens { // where a URL's host is the next event
				run = run[:1]
				l.measureHost(e)
			}
			if taken := l.takeRepeats(run); taken > 0 {
				i += taken - 1
			} else if taken := l.fastURLs(run); taken > 0 {
				i += taken - 1
			} else if !l.anchorsNothing(at) && l.isPlainWord(at) {
				l.generalColon(at)
				l.trySlashesAfter(at, to)
			}
		case prefixEvent:
			if !l.fastWWWName(at, to) {
				l.tryPrefixedWord(at, to)
			}
		case tokenEvent:
			if !l.fastToken(at) && l.isPlainWord(at) {
				l.generalToken(at + 1)
			}
		case atSignEvent:
			if !l.fastEmail(at) && l.isPlainWord(at) {
				l.anchor(at)
			}
		default:
			if !l.otherEvent(at) {
				continue
			}
		}
		l.visited = max(l.visited, int(events[i].At)+1)
	}
	l.line = int32(line + newlines)
	if tail < to && l.isPlainWord(tail) {
		l.anchorsIn(max(tail, l.visited), to)
	}
	l.tryUnfinishedWord(from, to)
	return newlines
}

// isPlainWord reports whether the general recognizers may read the word around the anchor in hand as it
// stands. If not, the word has had its turn.
func (l *Lexer) isPlainWord(anchor int) bool { return !l.readIfEscaped(anchor, int(l.line)) }

func (l *Lexer) recognizeEveryByte(from, to, line int) (newlines int) {
	for i := from; i < to; i++ {
		l.line = int32(line + newlines)
		if strings.IndexByte(utf16Anchors.First, l.text[i]) >= 0 {
			l.noteUTF16(i)
		}
		if l.isPlainWord(i) {
			l.anchor(i)
		}
		if l.text[i] == '\n' {
			newlines++
		}
	}
	return newlines
}

// recognizeReading adds the hits of text[from:to], which is a word's reading.
func (l *Lexer) recognizeReading(from, to int) {
	l.overlap.reset()
	l.utf16.anchors = l.utf16.anchors[:0]
	for line := 0; from < to; from += BlockSize {
		line += l.recognize(from, min(from+BlockSize, to), line)
	}
}

// tokenOrScheme joins the tokens of a scheme such as a.1+b. A URL is judged to be nested
// after the dots of its scheme have been tried, so none of those may be left out.
const tokenOrScheme = nameChar | schemeChar

func isTokenOrColon(c byte) bool { return isByte(c, tokenOrScheme) || c == ':' }

// cutTokenStart returns where the tokens, addresses and separators start that may go on past
// text[to], or else to. Stage 1 cannot tell their shape, so each of their anchors is tried.
func (l *Lexer) cutTokenStart(from, to int) int {
	switch {
	case to == len(l.text) || reading.IsBreak(l.text, to):
		return to
	case !l.finds.dotted && l.text[to-1] == ':' && l.text[to] == '\\':
		return to - 1
	}
	start := to
	for l.finds.byTokens && start > from && isTokenOrColon(l.text[start-1]) {
		start--
	}
	return start
}

// anchorsIn tries the dots and colons of text[from:to], which is on one line.
func (l *Lexer) anchorsIn(from, to int) {
	for i := from; i < to; i++ {
		if c := l.text[i]; c == '.' || c == ':' {
			l.anchor(i)
		}
	}
}

// generalToken tries the dots of the token that ends at text[end].
func (l *Lexer) generalToken(end int) {
	start, limit := end, max(l.visited, l.overlap.claimedEnd)
	for start > limit && isByte(l.text[start-1], tokenOrScheme) {
		start--
	}
	l.anchorsIn(start, end)
}

// generalColon tries a colon, and before it the anchors of the scheme or the IPv6 address that it may be in.
func (l *Lexer) generalColon(colon int) {
	start := colon
	for l.finds.dotted && start > l.visited && isTokenOrColon(l.text[start-1]) {
		start--
	}
	l.anchorsIn(start, colon+1)
}

// otherEvent handles an escape, a character past ASCII, or what may introduce a relative URL.
// It reports false if text[i] is none of them.
func (l *Lexer) otherEvent(i int) bool {
	switch c := l.text[i]; {
	case c >= utf8.RuneSelf: // the token before it was no event if only what follows gives it the shape of a name
		if l.finds.dotted && l.isPlainWord(i) {
			l.generalToken(i)
		}
	case l.table.neighbours[c]&mayStartSlashes != 0 && i > l.visited && l.text[i-1] == ':' && !l.anchorsNothing(i-1): // the filter leaves that colon to this event
		if l.isPlainWord(i - 1) {
			l.generalColon(i - 1)
		}
	case l.fastEncodedURL(i):
	case l.opensEscape(i) && !l.isPlainWord(i):
	case l.finds.relative && l.mayIntroduceLink(i):
		if l.isPlainWord(i) {
			l.anchor(i)
		}
	default:
		return false
	}
	return true
}

// opensEscape reports whether an escape that may matter in these modes opens at text[i].
func (l *Lexer) opensEscape(i int) bool {
	if l.escaped.reader == nil {
		return false
	}
	if !l.finds.everyEscape {
		return l.maySpellDelimiter(i)
	}
	_, isEscape := l.escaped.reader.EscapeAt(l.text, i)
	if isEscape {
		l.noteEscape(i)
	}
	return isEscape
}

// anchor looks for a candidate around text[i].
func (l *Lexer) anchor(i int) {
	if l.finds.relative && l.relative(i) {
		return
	}
	switch c := l.at(i); c.R {
	case ':':
		if !l.url(i) && l.finds.ips {
			l.ipv6(i)
		}
	case '@':
		// =40 is rare, and would cost an event. It is needed only where "40example=2Ecom" would be a name.
		if !c.IsQuoted() || l.finds.schemeless {
			l.email(i)
		}
	case '.':
		if l.finds.dotted && !l.templateWithoutScheme(i) {
			l.name(i)
		}
	}
}
