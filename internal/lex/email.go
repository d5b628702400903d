package lex

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const (
	// maxLocal is four times what the standard allows a local part; bounce addresses need it.
	maxLocal = 256
	// maxQuotedLocal is the standard's limit, and counts the quotes.
	maxQuotedLocal = 64
)

// email adds the address around the "@" at text[at], if there is one.
func (l *Lexer) email(at int, sign escape.Char) {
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
	h.Via |= sign.Via
	if !l.readDomain(&h, sign.End) {
		l.overlap.claim(int(h.HostStart))
		return
	}
	if h.ContextReason == record.NoReason && l.isMessageID(int(h.Start)) {
		h.ContextReason = record.NotAnAddress
	}
	l.emit(&h, at)
}

// readLocalPart starts a hit with what precedes the "@" at text[at].
func (l *Lexer) readLocalPart(at int) (Hit, bool) {
	h := Hit{Kind: record.Email, Origin: host.Email, ends: atPath}
	w, ok := l.wordBefore(at, max(l.overlap.claimedEnd, at-maxLocal), localChar, withWideLetters)
	if !ok {
		return h, false
	}
	w.dropUnspaced()
	if len(w.chars) == 0 {
		start, ok := l.quotedLocalPart(at)
		h.Start, h.Authority = int32(start), int32(start)
		return h, ok
	}
	isMasked := w.chars[len(w.chars)-1].r == '*' // ***@example.com
	if !isMasked && !slices.ContainsFunc(w.chars, isAlnumOrWide) {
		return h, false // '@example.com' or {@link a.b}
	}
	// Quotes, emphasis and an ellipsis before an address are the sentence's.
	w.dropFirst(max(slices.IndexFunc(w.chars, mayStartLocalPart), 0))
	h.Start, h.Authority = w.start(), w.start()
	h.Via = w.via()
	h.ends |= endRuleAfter(w.before[0].r)
	return h, true
}

func isAlnumOrWide(c wordChar) bool { return is(c.r, alnum) || c.r >= utf8.RuneSelf }

func mayStartLocalPart(c wordChar) bool {
	switch c.r {
	case '_', '$', '%', '+':
		return true
	}
	return isAlnumOrWide(c)
}

// quotedLocalPart returns where a local part such as "john doe" starts.
func (l *Lexer) quotedLocalPart(at int) (int, bool) {
	if at < len(`"x"`) || l.text[at-1] != '"' {
		return 0, false
	}
	i := at - len(`x"`)
	for i > max(at-maxQuotedLocal, 0) && mayBeQuoted(l.text[i]) {
		i--
	}
	return i, l.text[i] == '"' && isByte(l.text[i+1], alnum)
}

func mayBeQuoted(c byte) bool { return isByte(c, localChar) || c == ' ' || c == '\\' }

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
