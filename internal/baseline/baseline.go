// Package baseline reads the keys that a gate already knows, and writes the file that people review.
//
// A baseline is such a file, which starts with a header, or an earlier output: CSV, TSV, JSON Lines or --list.
package baseline

import (
	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A Baseline is a set of keys. It is safe for concurrent use.
type Baseline struct {
	keys  textMap
	level host.KeyLevel
	// acceptedOnly is set if all files are lists, which leave the other rows out.
	acceptedOnly bool
	// outputsOnly is set if all files are earlier outputs, of which no rejected row is read.
	outputsOnly bool
}

// Empty returns a Baseline that lacks every key.
func Empty(level host.KeyLevel) *Baseline { return &Baseline{level: level} }

// Load joins the keys of one or more files that were made with the given key.
// It reserves the memory for the keys as they come, and fails as soon as they do not fit.
func Load(files []*File, level host.KeyLevel, resolver host.Resolver, memory *budget.Budget) (*Baseline, error) {
	b := &Baseline{keys: textMap{memory: memory}, level: level, acceptedOnly: true, outputsOnly: true}
	for _, file := range files {
		if err := file.read(level, resolver, b); err != nil {
			return nil, err
		}
		b.acceptedOnly = b.acceptedOnly && file.kind == plainList
		b.outputsOnly = b.outputsOnly && file.kind != listWithHeader
	}
	return b, nil
}

func (b *Baseline) addKey(key []byte, _ string) error {
	_, err := b.keys.add(key, nil)
	return err
}

func (*Baseline) addComment(string) error { return nil }

// JudgesOnlyAccepted reports whether addresses and local names pass, because no file could have held them.
func (b *Baseline) JudgesOnlyAccepted() bool { return b.acceptedOnly }

// JudgesRejectedURLs reports whether a file could hold the names within a host such as ${ENV}.example.org.
func (b *Baseline) JudgesRejectedURLs() bool { return !b.outputsOnly }

// KeyOf returns the line that lets h pass.
func (b *Baseline) KeyOf(h *host.Host) string {
	if h.Reason == record.AmbiguousName {
		return ambiguousMark + string(h.Name)
	}
	return string(h.Key(b.level))
}

// Lacks reports whether h, an accepted or separate host, is new.
func (b *Baseline) Lacks(h *host.Host) bool {
	if b.acceptedOnly && h.Reason != record.NoReason {
		return false
	}
	if h.Reason != record.AmbiguousName {
		return !b.has(h.Key(b.level))
	}
	asAccepted := *h
	if h.Type == record.DomainHost {
		asAccepted.Reason = record.NoReason
	}
	return !b.has(asAccepted.Key(b.level)) && !b.has(append([]byte(ambiguousMark), h.Name...))
}

// ambiguousMark comes before the host of an ambiguous row, which lets only ambiguous rows pass. No host starts with it.
const ambiguousMark = "?"

func (b *Baseline) has(key []byte) bool {
	_, known := b.keys.get(key)
	return known
}
