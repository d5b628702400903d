package lex

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// maxLocal is four times what the standard allows a local part; bounce addresses need it.
const maxLocal = 256

// email adds the address around the "@" at text[at], if there is one.
func (l *Lexer) email(at int, sign escape.Char) {
	if at < l.floor {
		return
	}
	place := l.placeOf(at, false)
	h, ok := l.readLocalPart(at)
	if !ok {
		return
	}
	if place == hidden && !FollowsMailto(l.text[:h.Start]) {
		return
	}
	if place != inText {
		h.Via |= record.Nested
	}
	h.Via |= sign.Via
	if !l.readDomain(&h, sign.End) {
		l.floor = max(l.floor, int(h.HostStart))
		return
	}
	if h.Doubt == record.NoReason && l.isMessageID(int(h.Start)) {
		h.Doubt = record.NotAnAddress
	}
	l.emit(&h, at)
}

func (l *Lexer) readLocalPart(at int) (Hit, bool) {
	h := Hit{Kind: record.Email, Origin: host.Email, ends: atPath}
	w, ok := l.wordBefore(at, max(l.floor, at-maxLocal), localChar, true)
	if !ok {
		return h, false
	}
	w.dropUnspaced()
	if len(w.letters) == 0 {
		start, ok := l.quotedLocalPart(at)
		h.Start, h.Authority = int32(start), int32(start)
		return h, ok
	}
	// Quotes, emphasis and an ellipsis before an address are the sentence's.
	first := slices.IndexFunc(w.letters, func(c letter) bool { return is(c.r, alnum) || c.r > 0x7F })
	if first < 0 && w.letters[len(w.letters)-1].r != '*' { // '@example.com' and {@link a.b}, but not ***@example.com
		return h, false
	}
	w.dropFirst(max(slices.IndexFunc(w.letters, func(c letter) bool {
		return is(c.r, alnum) || c.r > 0x7F || c.r == '_' || c.r == '$' || c.r == '%' || c.r == '+'
	}), 0))
	h.Start, h.Authority, h.Via = w.letters[0].start, w.letters[0].start, w.via()
	h.ends |= endRuleAfter(w.before[0].r)
	return h, true
}

// quotedLocalPart returns where a local part such as "john doe" starts.
func (l *Lexer) quotedLocalPart(at int) (int, bool) {
	if at < 3 || l.text[at-1] != '"' {
		return 0, false
	}
	i := at - 2
	for i > max(at-64, 0) && (class[l.text[i]]&localChar != 0 || l.text[i] == ' ' || l.text[i] == '\\') {
		i--
	}
	return i, l.text[i] == '"' && class[l.text[i+1]]&alnum != 0
}

// readDomain reads what follows an "@", and reports whether that makes a candidate.
func (l *Lexer) readDomain(h *Hit, start int) bool {
	rules := hostRules{limit: int(h.Start) + MaxMatch, level: anyLevel, starred: h.ends&afterStar != 0}
	used := len(l.decoded)
	name := l.readHost(start, rules)
	for !name.cut {
		c, _ := l.next(name.end)
		if c.R != '@' || c.End > rules.limit {
			break
		}
		l.decoded = l.decoded[:used]
		h.Doubt, start = record.MultipleAt, c.End
		name = l.readHost(start, rules)
	}
	// Unlike a URL's, an address's trailing dot is never followed by more of it.
	if n := len(name.name); n > 0 && name.name[n-1] == '.' && l.text[name.end-1] == '.' {
		name.name, name.end = name.name[:n-1], name.end-1
	}
	h.Host, h.HostStart, h.HostEnd, h.Path = name.name, int32(start), int32(name.end), int32(name.end)
	h.Via |= name.via
	switch {
	case h.Doubt == record.MultipleAt:
		h.Host = nil
		return isMailDomain(name.name)
	case name.cut:
		h.Doubt = record.TooLong
	case len(name.name) == 0: // "name@ and", but not "pkg@^1.2", "pkg@>=1" or "f@https://…"
		c, _ := l.next(start)
		after, _ := l.next(c.End)
		return c.R == ' ' || c.R == '\n' || c.R == '\r' || c.R == '\t' || start == len(l.text) ||
			(c.R == '>' || c.R == '"' || is(c.R, sentence|closer)) && (termOf(after.R) == hard || is(after.R, sentence))
	}
	return isMailDomain(name.name)
}

func isMailDomain(name []byte) bool {
	if inside, ok := bytes.CutPrefix(name, []byte("[")); ok {
		inside, ok = bytes.CutSuffix(inside, []byte("]"))
		_, isAddress := host.Literal(view.String(inside), host.Email)
		return ok && isAddress
	}
	return bytes.ContainsFunc(name, isAnyDot) || bytes.EqualFold(name, []byte("localhost"))
}

// FollowsMailto reports whether the text before an address ends in "mailto:".
func FollowsMailto(before []byte) bool {
	return hasSuffixFold(before, "mailto:") || hasSuffixFold(before, "mailto%3a")
}

func hasSuffixFold(text []byte, suffix string) bool {
	return len(text) >= len(suffix) && bytes.EqualFold(text[len(text)-len(suffix):], view.Bytes(suffix))
}

// A place is where an email or a bare name stands, which decides if it is reported.
type place uint8

const (
	inText place = iota
	inURL        // in a query, where --find bare looks
	hidden       // anywhere else in a URL
)

// placeOf says where text[i] stands, for an email or else for a bare name.
func (l *Lexer) placeOf(i int, bare bool) place {
	switch {
	case l.outer.ends&schemeless != 0 && !bare || !l.reaches(&l.outer, i):
		return inText
	case l.Modes&Bare == 0 || l.outer.part != inQuery:
		return hidden
	case l.inner.live && l.reaches(&l.inner, i) && l.inner.part != inQuery:
		return hidden
	}
	return inURL
}
