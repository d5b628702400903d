package parse

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// A PlainURL is a web URL, or a host alone, in which nothing needs to be decoded or cleaned. So its parts are pieces of its text.
type PlainURL struct {
	Scheme                                      string // in lower case; empty for a host alone
	Userinfo, Host, Port, Path, Query, Fragment Piece
}

// A Piece is where a part lies in a text.
type Piece struct{ Start, End int }

// Of returns the part.
func (p Piece) Of(text string) string { return text[p.Start:p.End] }

// A PlainSplitter is the short way through Whole and Parts.Read for such a URL.
type PlainSplitter struct{ name, userinfo, rest *simd.Set }

// NewPlainSplitter returns one that is safe for concurrent use.
func NewPlainSplitter() *PlainSplitter {
	const name = host.NameBytes + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	const userinfo = name + ":%~!$&'*+,;="
	const rest = userinfo + "/?#@|^"
	return &PlainSplitter{simd.NewSet(name, simd.Enabled()), simd.NewSet(userinfo, simd.Enabled()), simd.NewSet(rest, simd.Enabled())}
}

// Split reports whether text is plain, and then fills in u. It is fastest where text has the capacity for a simd.Window more.
func (s *PlainSplitter) Split(u *PlainURL, text []byte) bool {
	*u = PlainURL{Scheme: webSchemeOf(view.String(text))}
	if u.Scheme == "" {
		u.Host.End = len(text)
		return s.name.HasAll(text)
	}
	isAt := func(i int, c byte) bool { return i < len(text) && text[i] == c }
	start := len(u.Scheme) + len("://")
	if end := start + s.userinfo.Span(text[start:]); isAt(end, '@') {
		u.Userinfo = Piece{start, end}
		start = end + len("@")
	}
	end := start + s.name.Span(text[start:])
	u.Host = Piece{start, end}
	if isAt(end, ':') {
		start = end + len(":")
		end = start + leadingDigits(text[start:])
		u.Port = Piece{start, end}
		if !isPlainPort(text[start:end]) {
			return false
		}
	}
	if end < len(text) && !startsPathOrLater(rune(text[end])) {
		return false
	}
	u.Path, u.Fragment = Piece{end, len(text)}.cut(text, '#')
	u.Path, u.Query = u.Path.cut(text, '?')
	return s.rest.HasAll(text[end:])
}

func (p Piece) cut(text []byte, delimiter byte) (before, after Piece) {
	i := bytes.IndexByte(text[p.Start:p.End], delimiter)
	if i < 0 {
		return p, Piece{}
	}
	return Piece{p.Start, p.Start + i}, Piece{p.Start + i + 1, p.End}
}

// webSchemeOf returns the scheme, in lower case, of a text that starts with "http://" or "https://".
func webSchemeOf(text string) string {
	for _, start := range [...]string{"https://", "http://"} {
		if strings.EqualFold(text[:min(len(start), len(text))], start) {
			return start[:len(start)-len("://")]
		}
	}
	return ""
}

func leadingDigits(text []byte) (count int) {
	for count < len(text) && isDigit(rune(text[count])) {
		count++
	}
	return count
}

// isPlainPort reports whether digits are a port as it is printed.
func isPlainPort(digits []byte) bool {
	_, isValid := portNumber(digits)
	return isValid && len(digits) > 0 && digits[0] != '0'
}
