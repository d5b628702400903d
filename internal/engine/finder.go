package engine

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/encoded"
	"github.com/domscan/domscan/internal/gate"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A finder gives the hits of a text in order: the lexer's, those within encoded runs, and those of --deny.
type finder struct {
	lexer    *lex.Lexer      // nil where only --deny keeps rows
	encoded  *encoded.Finder // nil unless such runs are looked into
	gate     *gate.Searcher  // nil without --deny
	selector *gate.Selector  // nil unless the lexer may pass over text

	content chunk.Content // of the text in hand

	others, merged, kept []lex.Hit
}

// newFinder returns one for a lexer's configuration, or with none for only the gate's hits.
func newFinder(plan *Plan, config *lex.Config) *finder {
	f := &finder{}
	if plan.Gate != nil && plan.Rules.KeepsOnlyDenied() {
		config = nil
	}
	if plan.Gate != nil {
		f.gate = plan.Gate.NewSearcher(config)
	}
	if config != nil {
		f.lexer = lex.New(*config)
	}
	if config != nil && plan.Matched != nil {
		f.selector = plan.Matched.NewSelector()
	}
	if config != nil && config.Modes&lex.Encoded != 0 && !config.NoDecode {
		f.encoded = encoded.New(*config)
	}
	return f
}

// isOnlyLexer reports whether the hits of prose are just the lexer's.
func (f *finder) isOnlyLexer() bool {
	return f.lexer != nil && f.gate == nil && f.encoded == nil && f.selector == nil
}

// scan is lex.Lexer.Scan.
func (f *finder) scan(w lex.Window, visit func([]lex.Hit)) (lines int) {
	if f.content == chunk.Prose {
		return f.scanAll(w, visit)
	}
	return f.scanAll(w, func(hits []lex.Hit) {
		f.kept = slices.DeleteFunc(append(f.kept[:0], hits...), func(h lex.Hit) bool { return !f.countsInContent(w.Text, &h) })
		if len(f.kept) > 0 {
			visit(f.kept)
		}
	})
}

func (f *finder) countsInContent(text []byte, h *lex.Hit) bool {
	if f.content == chunk.Media && h.Kind == record.URL && !isNamespace(text[:h.Start]) {
		return true
	}
	if f.gate == nil {
		return false
	}
	isDenied, _ := f.gate.DeniesHit(h)
	return isDenied
}

// isNamespace reports whether a URL after some text only names a vocabulary of XML, as the metadata of most images does.
func isNamespace(before []byte) bool {
	const longest = len(` xmlns:Iptc4xmpCore="`) + 16
	before = before[max(len(before)-longest, 0):]
	attribute := before[bytes.LastIndexAny(before, " \t\r\n")+1:]
	return bytes.HasPrefix(attribute, []byte("xmlns")) && !bytes.Contains(attribute, []byte(">"))
}

func (f *finder) scanAll(w lex.Window, visit func([]lex.Hit)) (lines int) {
	switch {
	case f.lexer == nil:
		return f.gate.Scan(w, visit)
	case f.selector != nil:
		return f.scanSelected(w, visit)
	case f.gate == nil && f.encoded == nil:
		return f.lexer.Scan(w, visit)
	}
	others := f.findOthers(w)
	lines = f.lexer.Scan(w, func(hits []lex.Hit) {
		f.merged = f.merged[:0]
		for i := range hits {
			for ; len(others) > 0 && others[0].Anchor < hits[i].Anchor; others = others[1:] {
				f.merged = append(f.merged, others[0])
			}
			if !f.isLeftToGate(hits[i]) {
				f.merged = append(f.merged, hits[i])
			}
		}
		visit(f.merged)
	})
	if len(others) > 0 {
		visit(others)
	}
	return lines
}

// scanSelected is scan for only the parts that may have a hit which --match keeps.
func (f *finder) scanSelected(w lex.Window, visit func([]lex.Hit)) (lines int) {
	counted, part := w.From, w
	visitPart := func(hits []lex.Hit) {
		for i := range hits {
			hits[i].Line += int32(lines)
		}
		visit(hits)
	}
	for _, selected := range f.selector.Select(&w) {
		lines += bytes.Count(w.Text[counted:selected.From], []byte{'\n'})
		part.From, part.To, counted = selected.From, selected.To, selected.To
		lines += f.lexer.Scan(part, visitPart)
	}
	return lines + bytes.Count(w.Text[counted:w.To], []byte{'\n'})
}

// findOthers returns the hits that are not the lexer's, in order.
func (f *finder) findOthers(w lex.Window) []lex.Hit {
	f.others = f.others[:0]
	if f.encoded != nil {
		f.others = slices.DeleteFunc(f.encoded.Append(f.others, w), f.isLeftToGate)
	}
	if f.gate != nil {
		f.gate.Scan(w, func(hits []lex.Hit) { f.others = append(f.others, hits...) })
	}
	slices.SortStableFunc(f.others, lex.ByAnchor)
	return f.others
}

// isLeftToGate reports whether the gate has a hit of its own at the same place.
func (f *finder) isLeftToGate(h lex.Hit) bool {
	if f.gate == nil || h.Decoded == nil {
		return false
	}
	isDenied, _ := f.gate.DeniesHit(&h)
	return isDenied
}

// end is lex.Lexer.End.
func (f *finder) end(h *lex.Hit) int32 {
	if f.lexer == nil {
		return h.End
	}
	return int32(f.lexer.End(h))
}

// tooDeep returns where the last text could not be searched to its last view, or -1.
func (f *finder) tooDeep() int {
	if f.gate == nil {
		return -1
	}
	return f.gate.TooDeep
}

// appendWith appends the hit of a whole line or value, and those that were found within it. One place gives one of them.
func (f *finder) appendWith(hits []lex.Hit, whole lex.Hit, found []lex.Hit) []lex.Hit {
	isAtWhole := func(h lex.Hit) bool { return h.HostStart < whole.HostEnd && whole.HostStart < h.HostEnd }
	if !slices.ContainsFunc(found, isAtWhole) {
		return append(append(hits, whole), found...)
	}
	isDenied, isValid := false, true
	if f.gate != nil {
		isDenied, isValid = f.gate.DeniesHit(&whole)
	}
	if isDenied && !isValid { // what was found says more than a host that is rejected
		return append(hits, found...)
	}
	hits = append(hits, whole)
	for _, h := range found {
		if !isAtWhole(h) || !isDenied && !isSameHost(h.Host, whole.Host) {
			hits = append(hits, h)
		}
	}
	return hits
}
