// Package baseline reads an earlier output as the set of keys that are already known.
package baseline

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A Baseline is a set of keys. It is safe for concurrent use.
type Baseline struct {
	keys  map[string]struct{}
	level host.KeyLevel
	// acceptedOnly is set for a list, which leaves the other rows out.
	acceptedOnly bool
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
	key := asAccepted.Key(b.level)
	return !b.has(key) && !b.has(append([]byte(inDoubt), key...))
}

// inDoubt starts the key of an ambiguous row, which vouches only for ambiguous names. No host starts with it.
const inDoubt = "?"

func (b *Baseline) has(key []byte) bool {
	_, known := b.keys[string(key)]
	return known
}

// Parse reads a CSV, TSV, JSON Lines or --list output that was made with the given key.
func Parse(path, text string, level host.KeyLevel, resolver host.Resolver) (*Baseline, error) {
	l := newLoader(level, resolver, strings.Count(text, "\n"))
	acceptedOnly, err := l.load(path, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Baseline{keys: l.keys, level: level, acceptedOnly: acceptedOnly}, nil
}

// load tells the format from the text, and reports whether it holds only accepted rows.
func (l *loader) load(path, text string) (acceptedOnly bool, err error) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" { // the earlier run found nothing, and only the name tells its format
		return !hasJSONLinesExtension(path), nil
	}
	if trimmed[0] == '{' {
		return false, readJSONLines(text, l.addRow)
	}
	if t, ok := findTable(text); ok {
		return false, t.read(l.checkColumns, l.addRow)
	}
	return true, readList(text, l.addListed)
}

func hasJSONLinesExtension(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".jsonl" || extension == ".ndjson"
}
