// Package policy decides which candidates are kept, and which fail a gate.
//
// The work is split by what it depends on. A Filter looks at the text around a
// candidate, so it runs for each one. A Judge looks only at the host and its Context,
// so its verdict holds for every candidate that has the same two.
package policy

import (
	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

// Rules are a scan's choices. They do not change once it has started.
type Rules struct {
	List     *trie.Trie
	Private  bool
	StripWWW bool
	Key      host.KeyLevel
	Escapes  reading.Escapes
	Lines    bool // candidates are whole lines
	Base     *Base

	// For a Filter.
	Kinds    record.Set[record.Kind] // those that are kept; an empty set keeps all
	After    [][]byte
	Markers  [][]byte // a line that holds one is dropped
	NoNested bool
	External bool

	// For a Judge.
	Match, Exclude, Deny, Allow *pattern.Set
	Baseline                    *baseline.Baseline
}

// Gated reports whether only the rows that fail a gate are kept.
func (r *Rules) Gated() bool { return r.Deny != nil || r.Allow != nil || r.Baseline != nil }

// KeepsOnlyDenied reports whether a row can come only from a denied name in the text. A base lends its host to relative URLs.
func (r *Rules) KeepsOnlyDenied() bool {
	return r.Deny != nil && r.Allow == nil && r.Baseline == nil && r.Base == nil
}

// NeedsFilter reports whether a Filter has anything to do.
func (r *Rules) NeedsFilter() bool {
	looksAtPosition := r.After != nil || r.Markers != nil
	looksAtKind := r.Kinds != 0 || r.NoNested
	return looksAtPosition || looksAtKind || r.Base != nil
}

// KeepsAllHosts reports whether a Judge keeps every host, just as it resolves.
func (r *Rules) KeepsAllHosts() bool {
	dropsSome := r.Gated() || r.Match != nil || r.Exclude != nil
	return !dropsSome && !r.StripWWW && r.Base == nil
}

// KeysAreHosts reports whether an accepted host is its own key, and is kept
// wherever it is admitted if it is kept once.
func (r *Rules) KeysAreHosts() bool { return r.Key == host.ByHost && !r.StripWWW && !r.External }

// Resolver returns one that classifies hosts by these rules.
func (r *Rules) Resolver() host.Resolver { return host.Resolver{List: r.List, Private: r.Private} }

// NewParser returns the parser of candidates that stand alone.
func (r *Rules) NewParser() *parse.Parser {
	return &parse.Parser{Escapes: r.Escapes, HasBase: r.Base != nil}
}

// EscapesFor returns those that apply within a hit.
func (r *Rules) EscapesFor(h *lex.Hit) reading.Escapes {
	if r.Lines {
		return parse.WholeEscapes(r.Escapes, h.Via)
	}
	return r.Escapes
}
