package lex

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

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

// readLocalPart starts a hit with what precedes the "@" that is text[at:domain].
func (l *Lexer) readLocalPart(at, domain int) (Hit, bool) {
	h := Hit{Kind: record.Email, Origin: host.Email, ends: atPath}
	limit := max(l.overlap.claimedEnd, at-maxLocal)
	w, ok := l.wordBefore(at, limit, localChar, withWideLetters)
	if !ok {
		return h, false
	}
	if is(w.before[0].r, oddLocalMark) || w.before[0].r == '<' {
		if odd, ok := l.oddLocalPart(at, domain, limit); ok {
			h.Start, h.Authority = odd.start(), odd.start()
			h.Via = odd.via()
			return h, true
		}
		w, _ = l.wordBefore(at, limit, localChar, withWideLetters) // since the other word took its place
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

func isAlnumOrWide(c wordChar) bool {
	return is(c.r, alnum) || c.r >= utf8.RuneSelf && !isInvisible(c.r)
}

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

func mayBeQuoted(c byte) bool {
	return isByte(c, localChar|oddLocalMark) || strings.IndexByte(` \@(),:;`, c) >= 0
}

// endsQuotedLocalPart reports whether the quote at text[i] closes a local part.
func (l *Lexer) endsQuotedLocalPart(i int) bool {
	if !bytes.HasPrefix(l.text[i:], []byte(`"@`)) {
		return false
	}
	_, ok := l.quotedLocalPart(i + len(`"`))
	return ok
}

// rewrittenSenders are the tags with which forwarders and bounce filters start a local part that has "=" in it.
var rewrittenSenders = [...]string{"srs0=", "srs1=", "prvs=", "msprvs1=", "btv1="}

// oddLocalPart reads the local part before text[at] with all the punctuation that the standard allows. It reports
// false unless something shows that this is no key's or URL's, as in from=bob@example.com: angle
// brackets around the address, a known tag, or the padding of base64.
func (l *Lexer) oddLocalPart(at, domain, limit int) (word, bool) {
	w, _ := l.wordBefore(at, limit, localChar|oddLocalMark, withWideLetters)
	if len(w.chars) == 0 {
		return w, false
	}
	if w.before[0].r == '<' && l.closesAddress(domain) {
		return w, true
	}
	for i := range w.chars {
		startsValue := i == 0 || is(w.chars[i-1].r, oddLocalMark)
		if startsValue && (startsWithTag(w.chars[i:]) || isPaddedBase64(w.chars[i:])) {
			w.dropFirst(i)
			return w, true
		}
	}
	return w, false
}

// closesAddress reports whether a ">" follows the domain at text[i].
func (l *Lexer) closesAddress(i int) bool {
	defer l.dropDecoded(len(l.decoded))
	domain := l.readHost(i, hostRules{limit: i + maxNameText, level: anyLevel})
	return l.nextRune(domain.end) == '>'
}

func startsWithTag(chars []wordChar) bool {
	isLetter := func(c wordChar, want byte) bool { return c.r|caseBit == rune(want) }
	return slices.ContainsFunc(rewrittenSenders[:], func(tag string) bool {
		return len(chars) > len(tag) && slices.EqualFunc(chars[:len(tag)], view.Bytes(tag), isLetter)
	})
}

// isPaddedBase64 reports whether chars are letters and digits, and "==".
func isPaddedBase64(chars []wordChar) bool {
	n := slices.IndexFunc(chars, func(c wordChar) bool { return !is(c.r, alnum) })
	return n > 0 && n+len("==") == len(chars) && chars[n].r == '=' && chars[n+1].r == '='
}
