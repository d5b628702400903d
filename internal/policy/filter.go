package policy

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
)

// A Context is all that a verdict depends on besides the host.
type Context struct {
	Reason record.Reason // what the text around the host has against it
	Origin host.Origin
	IsURL  bool
	// HasBaseEndpoint says, under Rules.External, that the URL has the base's scheme and port.
	HasBaseEndpoint bool
}

// ContextOf returns a hit's Context where the rules need no Filter.
func ContextOf(h *lex.Hit) Context {
	return Context{Reason: h.ContextReason, Origin: h.Origin, IsURL: h.Kind.IsURL()}
}

// A Filter applies the rules that look at the text around a candidate. It is not
// safe for concurrent use.
type Filter struct {
	rules *Rules
	text  []byte
	marks markerIndex
	parts parse.Parts
}

// NewFilter returns a Filter. Reset gives it its text.
func NewFilter(rules *Rules) *Filter {
	return &Filter{rules: rules, marks: markerIndex{markers: rules.Markers}}
}

// Reset sets the text that the hits to come are in. They and their context lie between from and to.
func (f *Filter) Reset(text []byte, from, to int) {
	f.text = text
	f.marks.reset(text, from, to)
}

// Admit reports whether a hit is kept. It gives a relative URL the base's host.
func (f *Filter) Admit(h *lex.Hit) (Context, bool) {
	base := f.rules.Base
	if base != nil {
		base.LendHost(h)
	}
	if !f.isWantedKind(h) || !f.followsWantedText(h) || f.IsMarked(int(h.Start)) {
		return Context{}, false
	}
	context := ContextOf(h)
	if f.rules.External {
		f.parts.ReadEndpoint(f.text, h, f.rules.EscapesFor(h))
		base.LendEndpoint(h, &f.parts)
		context.HasBaseEndpoint = base.hasEndpoint(&f.parts)
	}
	return context, true
}

func (f *Filter) isWantedKind(h *lex.Hit) bool {
	switch r := f.rules; {
	case r.Kinds != 0 && !r.Kinds.Has(h.Kind):
		return false
	case r.NoNested && h.Via&record.Nested != 0:
		return false
	default:
		return !r.External || h.Kind.IsURL()
	}
}

// IsMarked reports whether a position shares its line with a marker.
func (f *Filter) IsMarked(at int) bool { return f.rules.Markers != nil && f.marks.isMarked(int32(at)) }

func (f *Filter) followsWantedText(h *lex.Hit) bool {
	before := f.text[:h.Start]
	if f.rules.After == nil || endsInAny(before, f.rules.After) {
		return true
	}
	// The gate gives one of several readings of a word. In another, the name may start earlier.
	const longestEscape = len(`u002E.`)
	for i := len(before) - 1; f.rules.Deny != nil && i >= max(len(before)-longestEscape, 0) && strings.IndexByte(host.NameBytes, before[i]|0x20) >= 0; i-- {
		if endsInAny(before[:i], f.rules.After) {
			return true
		}
	}
	return false
}

func endsInAny(text []byte, suffixes [][]byte) bool {
	for _, suffix := range suffixes {
		if bytes.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
