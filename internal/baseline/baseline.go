// Package baseline reads the keys that a gate already knows, and writes the file that people review.
//
// A baseline is such a file, which starts with a header, or an earlier output: CSV, TSV, JSON Lines or --list.
package baseline

import (
	"bytes"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A Baseline is a set of keys. It is safe for concurrent use.
type Baseline struct {
	keys          textMap
	level         host.KeyLevel
	hasHiddenKeys bool
}

// Empty returns a Baseline that lacks every key.
func Empty(level host.KeyLevel) *Baseline { return &Baseline{level: level} }

// Load joins the keys of one or more files that were made with the given key.
// It reserves the memory for the keys as they come, and fails as soon as they do not fit.
func Load(files []*File, level host.KeyLevel, resolver host.Resolver, memory *budget.Budget) (*Baseline, error) {
	b := &Baseline{keys: textMap{memory: memory}, level: level}
	for _, file := range files {
		if err := file.read(level, resolver, b); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *Baseline) addKey(key []byte, _ string) error {
	b.hasHiddenKeys = b.hasHiddenKeys || bytes.HasPrefix(key, []byte(hiddenMark))
	_, err := b.keys.add(key, nil)
	return err
}

func (*Baseline) addComment(string) error { return nil }

// HasHiddenKeys reports whether any key is one of HiddenKeys. A nil Baseline has none.
func (b *Baseline) HasHiddenKeys() bool { return b != nil && b.hasHiddenKeys }

// Has reports whether a line is among the keys.
func (b *Baseline) Has(key string) bool { return b.has(view.Bytes(key)) }

// KeyOf returns the line that lets h pass.
func (b *Baseline) KeyOf(h *host.Host) string {
	if h.Reason == record.AmbiguousName {
		return ambiguousMark + string(h.Name)
	}
	return string(h.Key(b.level))
}

// Lacks reports whether h, an accepted or separate host, is new.
func (b *Baseline) Lacks(h *host.Host) bool {
	if h.Reason != record.AmbiguousName {
		return !b.has(h.Key(b.level))
	}
	asAccepted := *h
	if h.Type == record.DomainHost {
		asAccepted.Reason = record.NoReason
	}
	return !b.has(asAccepted.Key(b.level)) && !b.has(h.Name) && !b.has(append([]byte(ambiguousMark), h.Name...))
}

// ambiguousMark comes before the host of an ambiguous row, which lets only ambiguous rows pass. No host starts with it.
const ambiguousMark = "?"

func (b *Baseline) has(key []byte) bool {
	_, known := b.keys.get(key)
	return known
}
