// Package secret says which part of a line must not be shown. It decides by position, and knows no syntax:
// a line is masked from its first trigger to its end. A trigger is userinfo, a name that suggests a secret,
// or a command's option for a password.
//
// It shares no rule with the lexer, so a password stays hidden even where the lexer takes
// a piece of it for a host. Its cost is linear in the text.
package secret

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// Mask stands in for what must not be shown.
const Mask = "***"

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// NoTrigger is the Secrets.From of a line that may be shown whole.
const NoTrigger = math.MaxInt32

// Secrets are what is known of one line's.
type Secrets struct {
	// From is where the line's mask starts.
	From int
	// What reads as a host may be a piece of these. Each list is in order, and its spans are apart.
	userinfos []Span // of URLs
	values    []Span // that follow the other triggers
}

// HoldHost reports whether what was taken for a host is a piece of a secret. That of a URL or an email
// is a host wherever it is, unless another URL's userinfo goes on around it.
func (s *Secrets) HoldHost(at Span, isBare bool) bool {
	return touches(s.userinfos, at) || isBare && touches(s.values, at)
}

func touches(spans []Span, at Span) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at.Start })
	return i < len(spans) && spans[i].Start < at.End
}

// A Finder finds secrets. It is not safe for concurrent use.
type Finder struct {
	// text is the source with its escapes undone. All rules read this.
	text           []byte
	spellings      []spelling // one for each byte of text, and one for its end
	reading        *reading.Text
	plainSpellings []spelling // those of a text without escapes

	found        Secrets // in text, until Find returns them
	lastValueEnd int

	reader   *reading.Reader
	resolver host.Resolver
	resolved host.Host
}

// NewFinder returns a Finder.
func NewFinder() *Finder {
	return &Finder{reader: newReader(), resolver: host.Resolver{List: trie.Default(), NoSplit: true, Vector: simd.Enabled()}}
}

// A Scope says which secrets are looked for. Each takes in those before it.
type Scope uint8

// The scopes.
const (
	// OnlyUserinfo is much quicker, and enough to tell whether the Secrets HoldHost of a URL or an email.
	OnlyUserinfo Scope = iota
	EverySecret
)

// Find returns the secrets in text[line.Start:line.End]. They are valid until the next call.
func (f *Finder) Find(text []byte, line Span, scope Scope) *Secrets {
	found := &f.found
	*found = Secrets{From: NoTrigger, userinfos: found.userinfos[:0], values: found.values[:0]}
	f.decode(text[line.Start:line.End])
	f.findUserinfo()
	if scope == EverySecret {
		f.findNames()
	}

	if found.From != NoTrigger {
		found.From = line.Start + f.inSource(found.From)
	}
	found.userinfos = f.spansInSource(found.userinfos, line.Start)
	found.values = f.spansInSource(found.values, line.Start)
	return found
}

// MayEndUserinfo reports whether a text has an "@", or an escape that may stand for one.
// If what follows a URL's or an email's host has none, that host is no secret.
func (f *Finder) MayEndUserinfo(text []byte, after Span) bool {
	return bytes.IndexByte(text[after.Start:after.End], '@') >= 0 || f.reader.HasEscape(text, after.Start, after.End)
}

// maskFrom notes a trigger that ends at f.text[i].
func (f *Finder) maskFrom(i int) { f.found.From = min(f.found.From, i) }

// spansInSource moves spans to where they are written, sorts them, and joins those that touch.
func (f *Finder) spansInSource(spans []Span, lineStart int) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:0]
	for _, span := range spans {
		span = Span{lineStart + f.inSource(span.Start), lineStart + f.inSource(span.End)}
		if last := len(merged) - 1; last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else if span.Start < span.End {
			merged = append(merged, span)
		}
	}
	return merged
}
