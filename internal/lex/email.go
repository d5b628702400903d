package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// email adds the address around the "@" at text[at], if there is one.
func (l *Lexer) email(at int) {
	if l.overlap.isClaimed(at) {
		return
	}
	nesting := l.nestingOfEmail(at)
	h, ok := l.readLocalPart(at)
	if !ok {
		return
	}
	if nesting == outranked && !FollowsMailto(l.text[:h.Start]) {
		return
	}
	if nesting != notNested {
		h.Via |= record.Nested
	}
	if !l.readDomain(&h, at+len("@")) || l.endsQuotedLocalPart(int(h.HostEnd)) {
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
	rules := hostRules{limit: l.limitAfter(int(h.Start)), level: anyLevel, starred: h.ends&afterStar != 0}
	domain := l.readHost(start, rules)
	for !domain.cut { // the domain follows the last "@"
		c := l.at(domain.end)
		if c.R != '@' || c.End > rules.limit {
			break
		}
		h.ContextReason = record.MultipleAt
		start = c.End
		domain = l.readHost(start, rules)
	}
	// Unlike a URL's, an address's trailing dot is never followed by more of it.
	if domain.endsInDot() && !l.at(domain.end-1).IsEscaped() {
		domain.dropLast(len("."))
	}
	h.Host = l.hostOf(domain, anyLevel)
	h.HostStart = int32(start)
	h.HostEnd, h.Path = int32(domain.end), int32(domain.end)
	switch {
	case h.ContextReason == record.MultipleAt:
		h.Host = nil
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
	c := l.at(i)
	switch c.R {
	case ' ', '\n', '\r', '\t':
		return true
	}
	isPunctuation := c.R == '>' || c.R == '"' || is(c.R, sentence|closer)
	after := l.at(c.End)
	return isPunctuation && (linkTermOf(after.R) == termHard || is(after.R, sentence))
}

// isMailDomain reports whether name has a dot, is localhost, or is a bracketed address.
func isMailDomain(name []byte) bool {
	inside, isOpened := bytes.CutPrefix(name, []byte("["))
	if !isOpened {
		return bytes.ContainsFunc(name, idn.IsDot) || host.IsLocalhost(name)
	}
	inside, isClosed := bytes.CutSuffix(inside, []byte("]"))
	_, isAddress := host.Literal(view.String(inside), host.Email)
	return isClosed && isAddress
}

// FollowsMailto reports whether the text before an address ends in "mailto:".
func FollowsMailto(before []byte) bool {
	return hasSuffixFold(before, "mailto:") || hasSuffixFold(before, "mailto%3a")
}
