package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Proofpoint's URL Defense wraps the links in mail. Version 2 has an encoding of its own, which only
// the link around it tells from plain text. Version 3 leaves the link as it is, between two marks:
//
//	https://urldefense.proofpoint.com/v2/url?u=https-3A__example.org_a&d=…
//	https://urldefense.com/v3/__https://example.org/a__;!!…

const (
	wrapperLabel = "urldefense."
	// wrappedLead is what stands between the wrapper's host and a link of version 2.
	wrappedLead = "/v2/url?u="
	// wrappedEnd follows a link of version 3.
	wrappedEnd = "__;"
	// wrappedSlashes are in every link of version 2.
	wrappedSlashes = "__"
)

// mayBeWrapper reports whether text starts as a wrapper's host does. It takes one comparison.
func mayBeWrapper(text []byte) bool { return string(text[:8]) == wrapperLabel[:8] }

// addWrappedURL adds the link of version 2 that the URL outer holds, if it holds one.
func (l *Lexer) addWrappedURL(outer *Hit, anchor int) {
	if l.config.NoDecode || !bytes.HasPrefix(outer.Host, []byte(wrapperLabel)) {
		return
	}
	start, ok := l.skipText(int(outer.Path), wrappedLead)
	if !ok {
		return
	}
	plain := l.decoder
	l.decoder = plain.For(record.Proofpoint)
	defer func() { l.decoder = plain }()

	var scheme []byte
	c, colon := l.next(start)
	for ; is(c.R, alpha) && len(scheme) < maxScheme; c, colon = l.next(c.End) {
		scheme = append(scheme, byte(c.R)|caseBit)
	}
	separator, ok := l.decoder.SeparatorAt(l.text, colon, authoritySlashes)
	isWanted := isWebScheme(scheme) || l.finds.schemes
	if !ok || !isWanted || separator.Slashes < authoritySlashes || separator.Via&record.Proofpoint == 0 {
		return
	}
	h := Hit{
		Start: int32(start), Authority: int32(separator.End), Kind: record.URL, Origin: host.SchemeOrigin(string(scheme)),
		Via: separator.Via | record.Nested, Level: outer.Level, ends: atAmpersand | pathOnly | outer.ends&atApostrophe,
	}
	l.readAuthority(&h)
	l.emit(&h, anchor)
}

// skipText reports whether want stands at text[i], in any spelling, and returns where the character after it starts.
func (l *Lexer) skipText(i int, want string) (next int, ok bool) {
	for _, r := range want {
		c, _ := l.next(i)
		if c.R != r {
			return 0, false
		}
		i = c.End
	}
	_, next = l.next(i)
	return next, true
}

// endsWrappedURL reports whether c, at the walker's place, completes the mark after a link of version 3.
func (l *Lexer) endsWrappedURL(w *walker, c escape.Char) bool {
	return c.R == ';' && w.part != beforePath && w.ends&afterUnderscore != 0 && bytes.HasSuffix(l.text[:c.End], []byte(wrappedEnd))
}
