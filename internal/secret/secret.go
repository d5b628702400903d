// Package secret finds the credentials in a line of text: the userinfo of URLs and
// connection strings, and the values of parameters whose names suggest a secret.
//
// It shares no rule with the lexer, so a password stays hidden even where the lexer takes
// a piece of it for a host. In doubt it hides more. Its cost is linear in the text.
package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// Mask stands in for what must not be shown.
const Mask = "***"

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// A Finder finds secrets. It is not safe for concurrent use.
type Finder struct {
	// text is the source with its escapes undone. All rules read this.
	text           []byte
	spellings      []spelling // one for each byte of text, and one for its end
	reading        *reading.Text
	plainSpellings []spelling // those of a text without escapes

	spans     []Span // in text, until Find returns them
	userinfos []Span // those that follow "://", up to any slash, in order

	reader   *reading.Reader
	markSets markSets
	resolver host.Resolver
	resolved host.Host
}

// NewFinder returns a Finder.
func NewFinder() *Finder {
	return &Finder{
		reader: newReader(), markSets: newMarkSets(),
		resolver: host.Resolver{List: trie.Default(), NoSplit: true, Vector: simd.Enabled()},
	}
}

// Find returns the secrets in a line, in order and apart. They are valid until the next call.
func (f *Finder) Find(line []byte) []Span {
	f.spans = f.spans[:0]
	f.userinfos = f.userinfos[:0]
	f.decode(line)
	f.findCredentials()
	f.findParameters()
	for i, span := range f.spans {
		f.spans[i] = Span{f.inSource(span.Start), f.inSource(span.End)}
	}
	return Merge(f.spans)
}

func (f *Finder) hide(start, end int) {
	if start < end {
		f.spans = append(f.spans, Span{start, end})
	}
}

// Merge sorts spans and joins those that touch, in place.
func Merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:0]
	for _, span := range spans {
		last := len(merged) - 1
		if last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// AppendMasked appends text to dst, with a Mask for each of the spans, which are in order and apart.
func AppendMasked(dst, text []byte, spans []Span) []byte {
	copied := 0
	for _, span := range spans {
		dst = append(dst, text[copied:span.Start]...)
		dst = append(dst, Mask...)
		copied = span.End
	}
	return append(dst, text[copied:]...)
}

var finders = sync.Pool{New: func() any { return NewFinder() }}

// MaskAll returns a line with its secrets masked.
func MaskAll(line string) string {
	f, _ := finders.Get().(*Finder)
	defer finders.Put(f)
	text := view.Bytes(line)
	return string(AppendMasked(nil, text, f.Find(text)))
}

// MaskURLs masks a message or a file's name only in the words that hold a URL or a query.
// The rest must stay readable: "/etc/passwd: permission denied" holds no password.
func MaskURLs(message string) string {
	mayHoldURL := func(text string) bool { return strings.Contains(text, ":/") || strings.Contains(text, "?") }
	if !mayHoldURL(message) {
		return message
	}
	words := strings.Split(message, " ")
	for i, word := range words {
		if mayHoldURL(word) {
			url := strings.TrimRight(word, `:"`)
			words[i] = MaskAll(url) + word[len(url):]
		}
	}
	return strings.Join(words, " ")
}
