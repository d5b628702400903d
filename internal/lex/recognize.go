package lex

import (
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// Stage 2 turns events into hits. The general recognizers define the result: it is what
// Lexer.anchor finds if it is called on every byte. An event goes to a fast recognizer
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
	l.visited = from
	if isUnseen := from < to && l.text[from] >= utf8.RuneSelf && (len(events) == 0 || int(events[0].At) > from); isUnseen {
		l.line = int32(line)
		l.otherReading(from) // stage 1 does not know of a token before it
	}
	text := l.text
	for i := 0; i < len(events); i++ {
		e := &events[i]
		at := int(e.At)
		if at+1 < len(text) && text[at+1] == 0 {
			l.noteUTF16(at)
		}
		kind := l.table.events[text[at]]
		if kind.canBeClaimed() && l.overlap.isClaimed(at) { // as a URL's host is
			continue
		}
		l.line = e.Line
		switch kind {
		case colonEvent:
			run := events[i:]
			if l.finds.dotted { // where a URL's host is the next event
				run = run[:1]
				l.measureHost(e)
			}
			if taken := l.fastURLs(run); taken > 0 {
				i += taken - 1
			} else if !l.anchorsNothing(at) {
				l.generalColon(at)
			}
		case tokenEvent:
			if !l.fastToken(at) {
				l.generalToken(at + 1)
			}
		case atSignEvent:
			if !l.fastEmail(at) {
				l.anchor(at)
			}
		default:
			isVoid := !l.finds.dotted && !l.table.eventOpenings.StartsAt(text, at) && (!l.finds.relative || !l.mayIntroduceLink(at))
			if isVoid || !l.otherEvent(at) {
				continue // it may be within an escape that a later event stands for
			}
		}
		l.visited = at + 1
	}
	l.line = int32(line + newlines)
	l.anchorsIn(tail, to)
	return newlines
}

func (l *Lexer) recognizeEveryByte(from, to, line int) (newlines int) {
	for i := from; i < to; i++ {
		l.line = int32(line + newlines)
		if strings.IndexByte(utf16Anchors.First, l.text[i]) >= 0 {
			l.noteUTF16(i)
		}
		l.anchor(i)
		if escape.Opens[l.text[i]] {
			l.otherReading(i)
		}
		if l.text[i] == '\n' {
			newlines++
		}
	}
	return newlines
}

// tokenOrScheme joins the tokens of a scheme such as a.1+b. A URL is judged to be nested
// after the dots of its scheme have been tried, so none of those may be left out.
const tokenOrScheme = nameChar | schemeChar

func isTokenOrColon(c byte) bool { return isByte(c, tokenOrScheme) || c == ':' }

// cutTokenStart returns where the tokens and addresses start that may go on past
// text[to], or else to. Stage 1 cannot tell their shape, so each of their anchors is tried.
func (l *Lexer) cutTokenStart(from, to int) int {
	if !l.finds.dotted || to == len(l.text) || IsBreak(l.text, to) {
		return to
	}
	start := max(min(l.withoutSpace(to, from), escape.PaddedBreakStart(l.text, to)), from)
	for start > from && isTokenOrColon(l.text[start-1]) {
		start--
	}
	return start
}

// withoutSpace steps back over the space before text[i], which may open " [.] ".
func (l *Lexer) withoutSpace(i, limit int) int {
	if i > limit && l.text[i-1] == ' ' && isByte(l.text[i], opener) {
		return i - 1
	}
	return i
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
	isOpening := l.table.eventOpenings.StartsAt(l.text, i)
	if !isOpening && l.finds.dotted {
		start := escape.StartOf(l.text, i)
		i, isOpening = start, start < i
	}
	mayBeAnchor := l.finds.relative && l.mayIntroduceLink(i)
	mayBeInDoubt := true
	switch {
	case l.text[i] >= utf8.RuneSelf:
		l.joinToken(i)
	case isOpening && !l.fastPercent(i) && !startsParameter(l.text, i):
		mayBeAnchor = l.escapeEvent(i) || mayBeAnchor
	default:
		mayBeInDoubt = false
	}
	if mayBeAnchor {
		l.anchor(i)
	}
	if mayBeInDoubt && l.config.AllReadings {
		l.otherReading(i)
	}
	return mayBeAnchor || mayBeInDoubt
}

// escapeEvent notes the escape at text[i], if there is one, and reports whether it may yet be an anchor.
func (l *Lexer) escapeEvent(i int) bool {
	c := l.decoder.At(l.text, i)
	if c.Via == 0 {
		l.noteUnknownEscape(i)
		return isByte(l.text[i], opener) && i+1 < len(l.text) && l.text[i+1] == ':' // [://] is no one character
	}
	l.escapedEnd = max(l.escapedEnd, c.End+len(" ")) // which may be part of it
	if c.R == ':' || mayBeInWord(c.R) {
		l.joinToken(i)
	}
	switch c.R {
	case ':':
		return !l.fastEncodedURL(i)
	case '@', '.':
		return true
	}
	return false
}

// noteUnknownEscape leaves the tokens on both sides of an unknown escape at text[i] to the general recognizers.
func (l *Lexer) noteUnknownEscape(i int) {
	if !l.finds.dotted || !mayBeInBareName(l.text[i], hostText{}, 0) {
		return
	}
	if end := escape.UnknownEnd(l.text, i); end > i {
		l.escapedEnd = max(l.escapedEnd, end)
		l.joinToken(i)
	}
}

// mayBeInWord reports whether a decoded character may stand within a name or a scheme.
func mayBeInWord(r rune) bool { return is(r, tokenOrScheme) || r >= utf8.RuneSelf || r == escape.Noise }

// joinToken tries the token before a character that may go on with it. That was no event
// if only what follows gives it the shape of a name.
func (l *Lexer) joinToken(i int) {
	if l.finds.dotted {
		l.generalToken(l.withoutSpace(i, l.visited))
	}
}

// anchor looks for a candidate around text[i].
func (l *Lexer) anchor(i int) {
	if l.finds.relative && l.relative(i) {
		return
	}
	start, ok := l.escapeStart(i)
	if !ok {
		return
	}
	switch c := l.at(start); c.R {
	case ':', '[', '(': // the brackets for [://]
		if !l.url(start) && c.R == ':' && l.finds.ips {
			l.ipv6(start)
		}
	case '@':
		// =40 is rare, and costs an anchor. It is needed only where "40example=2Ecom" would be a name.
		if c.Via != record.QuotedPrintable || l.finds.dotted {
			l.email(start, c)
		}
	case '.':
		if l.finds.dotted {
			l.name(start, c)
		}
	}
}

// escapeStart returns where the character that text[i] anchors starts. Each
// character has one anchor, and it is never a break.
func (l *Lexer) escapeStart(i int) (int, bool) {
	switch text := l.text; {
	case text[i] == ' ':
		return 0, false
	case text[i] == '\\': // the last of a run
		if i+1 < len(text) && text[i+1] == '\\' {
			return 0, false
		}
		limit := max(i-escape.MaxBackslashes+1, 0)
		for i > limit && text[i-1] == '\\' {
			i--
		}
	case isByte(text[i], opener) && i > 0 && text[i-1] == ' ':
		if l.at(i-1).End > i { // the space is part of " [at] "
			i--
		}
	}
	return i, true
}
