// Package gate is --deny. It finds every place where some view of a text holds a denied name or address.
//
// A view is the text as written, or a view with one more layer decoded (views.go). A view holds a
// name if that is there on label boundaries (names.go, addresses.go). The prefilter says where to look
// (prefilter.go), and each place becomes one hit (places.go).
package gate

import (
	"bytes"
	"fmt"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
)

// Modes are those in which the lexer says what kind of candidate a place is.
const Modes = lex.Schemes | lex.Bare | lex.IPs | lex.Defanged

// ErrTooDeep is for text that was not searched to its last view.
var ErrTooDeep = fmt.Errorf("text here is encoded more than %d layers deep, or in too many ways at once, so --deny cannot clear it", MaxDepth)

// A Gate is safe for concurrent use.
type Gate struct {
	patterns  *pattern.Set
	lexer     lex.Config
	prefilter *prefilter
}

// New returns the gate of some patterns, for a scan whose lexer has the given configuration.
func New(patterns *pattern.Set, config lex.Config) *Gate {
	return &Gate{patterns: patterns, lexer: config, prefilter: newPrefilter(patterns, &config)}
}

// A Searcher applies a Gate. It is not safe for concurrent use.
type Searcher struct {
	*Matcher
	// Excuses, if set, reports whether text that is too deep may pass at a position of the window.
	Excuses func(at int) bool
	// TooDeep is where the last window first has such text, or -1.
	TooDeep int

	views  explorer
	places placer
}

// NewSearcher returns a Searcher. If table is set, a lexer with that configuration
// scans the same text, and the Searcher leaves to it the places where it finds a denied host.
func (g *Gate) NewSearcher(table *lex.Config) *Searcher {
	s := &Searcher{Matcher: NewMatcher(g.patterns, g.lexer.List)}
	s.views = newExplorer(g, s.Matcher)
	s.places = newPlacer(g.lexer, table, s.Matcher)
	return s
}

// textAhead is how much text after a name's end can decide on it.
const textAhead = 2 << 10

// Scan passes the window's hits to visit, in order and a batch at a time, and returns the number of LFs
// in the window's own part. The hits have their End, and are valid until the next Scan.
//
// A place belongs to the chunk that holds its last byte, which is its hit's Anchor.
func (s *Searcher) Scan(w lex.Window, visit func([]lex.Hit)) (lines int) {
	s.TooDeep = -1
	s.places.reset()
	for from := w.From; from < w.To; {
		stretch := w.StretchAt(from, textAhead)
		found := s.views.search(w.Text[stretch.Start:stretch.End], stretch.Start)
		w.Pass(from, stretch.To)
		if hits := s.places.hitsOf(&w, stretch, found.places); len(hits) > 0 {
			lex.SetLines(hits, w.Text, from, lines)
			visit(hits)
		}
		s.noteTooDeep(stretch, found.tooDeep)
		lines += found.newlines - countLFs(w.Text[stretch.Start:from]) - countLFs(w.Text[stretch.To:stretch.End])
		from = stretch.To
	}
	return lines
}

func countLFs(text []byte) int { return bytes.Count(text, []byte{'\n'}) }

func (s *Searcher) noteTooDeep(stretch lex.Stretch, spans []span) {
	for _, text := range spans {
		at := max(text.start, stretch.From)
		isOwn := at < min(text.end, stretch.To)
		if isOwn && (s.TooDeep < 0 || at < s.TooDeep) && (s.Excuses == nil || !s.Excuses(at)) {
			s.TooDeep = at
		}
	}
}
