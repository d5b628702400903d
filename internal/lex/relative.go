package lex

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// relative adds the relative URL that text[anchor] starts or introduces, and
// reports whether there is one.
func (l *Lexer) relative(anchor int) bool {
	start, ok := l.relativeStart(anchor)
	if !ok || start < l.floor || l.isAbsolute(start) || l.placeOf(anchor, true) != inText {
		return false
	}
	at := int32(start)
	h := Hit{Kind: record.RelativeURL, Start: at, Authority: at, HostStart: at, HostEnd: at, Path: at}
	if h.ends = atScheme | schemeless | pathOnly; start > 0 {
		h.ends |= endRuleAfter(rune(l.text[start-1]))
	}
	findsNames := l.Modes&(WWW|Bare) != 0
	first := l.at(start)
	second := l.at(first.End)
	if bytes.HasPrefix(l.text[start:], []byte(`\\`)) && first.R == '\\' {
		second = first // two backslashes, not an escaped one
	}
	if (first.R == '/' || first.R == '\\') && (second.R == '/' || second.R == '\\') {
		if findsNames && !l.HasBase {
			return false
		}
		h.Authority, h.Via, h.ends = int32(second.End), first.Via|second.Via, h.ends&^pathOnly
		l.readAuthority(&h)
	} else if findsNames && host.WWWLength(l.text[start:]) > 0 {
		return false
	}
	end := l.End(&h)
	if end == start {
		return false
	}
	if !l.HasBase {
		h.Host, h.Doubt = l.text[start:end], record.NoBase
	}
	l.outer.start(&h, math.MaxInt32)
	l.inner.live = false
	l.emit(&h, anchor)
	return true
}

// relativeStart finds the "./" at text[anchor], or the link target after it.
// The anchor is the last byte before a target, because a quote is a break.
func (l *Lexer) relativeStart(anchor int) (int, bool) {
	text := l.text
	before := text[max(anchor-maxScheme, 0):anchor]
	switch text[anchor] {
	case '.':
		start := anchor
		if bytes.HasSuffix(before, []byte(".")) {
			start--
		}
		const insideWord = nameChar | closer
		startsWord := start == 0 || class[text[start-1]]&insideWord == 0 && text[start-1] != '/' && text[start-1] < 0x80
		return start, startsWord && l.at(anchor+1).R == '/'
	case '(':
		return anchor + 1, bytes.HasSuffix(before, []byte("]"))
	case '<':
		return anchor + 1, bytes.HasSuffix(before, []byte("]("))
	case '=':
		after := l.at(anchor + 1).R
		return anchor + 1, isLinkAttribute(before) && after != '\'' && l.at(anchor).Via == 0
	case '"', '\'':
		name, ok := cutAnySuffix(bytes.TrimRight(before, ` \`), "=", "=3D")
		return anchor + 1, ok && isLinkAttribute(bytes.TrimRight(name, " "))
	}
	return 0, false
}

func isLinkAttribute(before []byte) bool {
	for _, name := range [...]string{"href", "src"} {
		if hasSuffixFold(before, name) {
			rest := before[:len(before)-len(name)]
			return len(rest) == 0 || class[rest[len(rest)-1]]&alnum == 0
		}
	}
	return false
}

// isAbsolute reports whether the link target at text[i] has a scheme.
func (l *Lexer) isAbsolute(i int) bool {
	c, at := l.next(i)
	if !is(c.R, alpha) {
		return false
	}
	for is(c.R, schemeChar) && at < i+4*maxScheme {
		c, at = l.next(c.End)
	}
	_, ok := l.decoder.SeparatorAt(l.text, at, 0)
	return ok
}
