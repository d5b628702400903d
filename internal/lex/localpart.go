package lex

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
)

const (
	// maxLocal is four times what the standard allows a local part; bounce addresses need it.
	maxLocal = 256
	// maxQuotedLocal is the standard's limit, and counts the quotes.
	maxQuotedLocal = 64
)

// readLocalPart starts a hit with what precedes the "@" at text[at].
func (l *Lexer) readLocalPart(at int) (Hit, bool) {
	h := Hit{Kind: record.Email, Origin: host.Email, ends: atPath}
	limit := max(l.overlap.claimedEnd, at-maxLocal)
	start := l.wordStart(at, limit, localChar, withUnreadableLetters)
	if before := l.runeBefore(start); is(before, oddLocalMark) || before == '<' {
		if oddStart, ok := l.oddLocalPart(at, limit); ok {
			h.Start, h.Authority = int32(oddStart), int32(oddStart)
			return h, true
		}
	}
	start = l.afterUnspaced(start, at)
	if start == at {
		start, ok := l.quotedLocalPart(at)
		h.Start, h.Authority = int32(start), int32(start)
		return h, ok
	}
	local := l.text[start:at]
	isMasked := l.text[at-1] == '*' // ***@example.com
	if !isMasked && !bytes.ContainsFunc(local, isAlnumOrWide) {
		return h, false // '@example.com' or {@link a.b}
	}
	// Quotes, emphasis and an ellipsis before an address are the sentence's.
	start += max(bytes.IndexFunc(local, mayStartLocalPart), 0)
	h.Start, h.Authority = int32(start), int32(start)
	h.ends |= endRuleAfter(l.runeBefore(start))
	return h, true
}

func isAlnumOrWide(r rune) bool { return is(r, alnum) || r >= utf8.RuneSelf && !idn.IsInvisible(r) }

func mayStartLocalPart(r rune) bool { return strings.ContainsRune("_$%+", r) || isAlnumOrWide(r) }

// quotedLocalPart returns where a local part such as "john doe" starts.
func (l *Lexer) quotedLocalPart(at int) (int, bool) {
	if at < len(`""`) || l.text[at-1] != '"' {
		return 0, false
	}
	if l.text[at-2] == '"' { // it is empty, unless that is a long string's end
		return at - len(`""`), l.runeBefore(at-2) != '"'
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

// oddLocalPart returns the start of the local part before text[at], with all the punctuation that the standard allows. It
// reports false unless something shows that this is no key's or URL's, as in from=bob@example.com: angle
// brackets around the address, a known tag, or the padding of base64.
func (l *Lexer) oddLocalPart(at, limit int) (start int, ok bool) {
	start = l.wordStart(at, limit, localChar|oddLocalMark, withUnreadableLetters)
	if start < at && l.runeBefore(start) == '<' && l.closesAddress(at+len("@")) {
		return start, true
	}
	for i := start; i < at; i++ {
		startsValue := i == start || isByte(l.text[i-1], oddLocalMark)
		if startsValue && (startsWithTag(l.text[i:at]) || isPaddedBase64(l.text[i:at])) {
			return i, true
		}
	}
	return 0, false
}

// closesAddress reports whether a ">" follows the domain at text[i].
func (l *Lexer) closesAddress(i int) bool {
	domain := l.readHost(i, hostRules{limit: i + maxNameText, level: anyLevel})
	return l.at(domain.end).R == '>'
}

func startsWithTag(local []byte) bool {
	return slices.ContainsFunc(rewrittenSenders[:], func(tag string) bool {
		return len(local) > len(tag) && hasSuffixFold(local[:len(tag)], tag)
	})
}

// isPaddedBase64 reports whether a local part is letters and digits, and "==".
func isPaddedBase64(local []byte) bool {
	end := alnumEnd(local, 0)
	return end > 0 && string(local[end:]) == "=="
}
