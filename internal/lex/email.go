package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// email adds the address around the "@" at text[at], if there is one.
func (l *Lexer) email(at int, sign escape.Char) {
	if l.overlap.isClaimed(at) {
		return
	}
	nesting := l.nestingOfEmail(at)
	h, ok := l.readLocalPart(at, sign.End)
	if !ok {
		return
	}
	if nesting == outranked && !FollowsMailto(l.text[:h.Start]) {
		return
	}
	if nesting != notNested {
		h.Via |= record.Nested
	}
	h.Via |= sign.Via
	if !l.readDomain(&h, sign.End) || l.endsQuotedLocalPart(int(h.HostEnd)) {
		l.overlap.claim(int(h.HostStart))
		return
	}
	if h.ContextReason == record.NoReason && l.isMessageID(int(h.Start)) {
		h.ContextReason = record.NotAnAddress
	}
	l.emit(&h, at)
}

// readDomain reads what follows an "@", and reports whether that makes a candidate.
func (l *Lexer) readDomain(h *Hit, start int) bool {
	rules := hostRules{limit: int(h.Start) + MaxMatch, level: anyLevel, starred: h.ends&afterStar != 0}
	used := len(l.decoded)
	domain := l.readHost(start, rules)
	for !domain.cut { // the domain follows the last "@"
		c, _ := l.next(domain.end)
		if c.R != '@' || c.End > rules.limit {
			break
		}
		l.dropDecoded(used)
		h.ContextReason = record.MultipleAt
		start = c.End
		domain = l.readHost(start, rules)
	}
	// Unlike a URL's, an address's trailing dot is never followed by more of it.
	if domain.endsInDot() && l.text[domain.end-1] == '.' {
		domain.dropLast(len("."))
	}
	h.Host = domain.name
	h.HostStart = int32(start)
	h.HostEnd, h.Path = int32(domain.end), int32(domain.end)
	h.Via |= domain.via
	switch {
	case h.ContextReason == record.MultipleAt:
		if !l.config.AllReadings {
			h.Host = nil
		}
	case domain.cut:
		h.ContextReason = record.TooLong
	case len(domain.name) == 0:
		return l.isDomainLeftOut(start)
	}
	return isMailDomain(domain.name)
}

// isDomainLeftOut reports whether the "@" before text[i] ends an address, as in
// "name@ and", but not in "pkg@^1.2", "pkg@>=1" or "f@https://…".
func (l *Lexer) isDomainLeftOut(i int) bool {
	if i == len(l.text) {
		return true
	}
	c, _ := l.next(i)
	switch c.R {
	case ' ', '\n', '\r', '\t':
		return true
	}
	isPunctuation := c.R == '>' || c.R == '"' || is(c.R, sentence|closer)
	after, _ := l.next(c.End)
	return isPunctuation && (linkTermOf(after.R) == termHard || is(after.R, sentence))
}

// isMailDomain reports whether name has a dot, is localhost, or is a bracketed address.
func isMailDomain(name []byte) bool {
	inside, isOpened := bytes.CutPrefix(name, []byte("["))
	if !isOpened {
		return bytes.ContainsFunc(name, isAnyDot) || isLocalhost(name)
	}
	inside, isClosed := bytes.CutSuffix(inside, []byte("]"))
	_, isAddress := host.Literal(view.String(inside), host.Email)
	return isClosed && isAddress
}

// FollowsMailto reports whether the text before an address ends in "mailto:".
func FollowsMailto(before []byte) bool {
	return hasSuffixFold(before, "mailto:") || hasSuffixFold(before, "mailto%3a")
}
