// Package encoded is --find encoded: it looks for candidates within base64, hex and arrays of bytes.
package encoded

import (
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// A Finder is not safe for concurrent use.
type Finder struct {
	config lex.Config
	reader *reading.Reader // since digits may have escapes among them, as %2B is
	signs  *decode.SignFinder
	runs   *decode.Runs
	lexer  *lex.Lexer
	inner  *Finder // for the runs within a run; nil until there is a run
}

// New returns a Finder of what a lexer with this configuration finds.
func New(config lex.Config) *Finder {
	vector := !config.Portable
	likeliest := config.Reading()
	likeliest.JoinsDigits = true
	runs := decode.LikeliestRuns(vector)
	runs.JoinsUTF16Lines = true
	return &Finder{
		config: config, reader: reading.NewReader(likeliest),
		signs: decode.NewSignFinder(vector), runs: runs, lexer: lex.New(config),
	}
}

// Append appends the hits of a window in order. They have their End.
func (f *Finder) Append(hits []lex.Hit, w lex.Window) []lex.Hit {
	first := len(hits)
	for from := w.From; from < w.To; {
		stretch := w.StretchAt(from, lex.MaxMatch)
		for _, h := range f.hitsOf(w.Text[stretch.Start:stretch.End]) {
			if h.Move(stretch.Start); stretch.From <= int(h.Anchor) && int(h.Anchor) < stretch.To {
				hits = append(hits, h)
			}
		}
		from = stretch.To
	}
	slices.SortStableFunc(hits[first:], lex.ByAnchor)
	lex.SetLines(hits[first:], w.Text, w.From, 0)
	return hits
}

// hitsOf returns those of a text's runs, at any depth. That ends, since a run is shorter than its digits.
func (f *Finder) hitsOf(text []byte) (hits []lex.Hit) {
	likeliest := f.reader.Read(text, 0, len(text))
	f.runs.Read(likeliest.View(), f.signs.Find(likeliest.Bytes), func(run *decode.View, _ int) {
		if run.OwnVia() != record.UTF16 { // which the lexer reads by itself
			hits = append(hits, f.lexer.ScanRun(run)...)
		}
		if f.inner == nil {
			f.inner = New(f.config)
		}
		for _, h := range f.inner.hitsOf(run.Text) {
			hits = append(hits, lex.Lift(h, run, nil))
		}
	})
	return hits
}
