// Package baseline reads an earlier output as the set of keys that are already known.
package baseline

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A Baseline is a set of keys. It is safe for concurrent use.
type Baseline struct {
	keys  textMap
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
	return !b.has(asAccepted.Key(b.level)) && !b.has(append([]byte(inDoubt), h.Name...))
}

// inDoubt comes before the host of an ambiguous row, which vouches only for ambiguous names. No host starts with it.
const inDoubt = "?"

func (b *Baseline) has(key []byte) bool {
	_, known := b.keys.get(key)
	return known
}

// Read reads a CSV, TSV, JSON Lines or --list output that was made with the given key.
// It reserves the memory for the keys as they come, and fails as soon as they do not fit.
func Read(path string, text io.Reader, level host.KeyLevel, resolver host.Resolver, memory *budget.Budget) (*Baseline, error) {
	l := &loader{level: level, resolver: resolver, keys: textMap{memory: memory}, hostOf: textMap{memory: memory}}
	defer l.hostOf.free()
	acceptedOnly, err := l.load(path, newSource(text, memory))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Baseline{keys: l.keys, level: level, acceptedOnly: acceptedOnly}, nil
}

// load tells the format from the text, and reports whether it holds only accepted rows.
func (l *loader) load(path string, text *source) (acceptedOnly bool, err error) {
	head, err := text.peekLines(mostTitleLines + 1)
	if err != nil {
		return false, err
	}
	trimmed := strings.TrimSpace(head)
	if trimmed == "" { // the earlier run found nothing, and only the name tells its format
		return !hasJSONLinesExtension(path), nil
	}
	if trimmed[0] == '{' {
		return false, readJSONLines(text, l.addRow)
	}
	if t, ok := findTable(head); ok {
		return false, t.read(text, l.checkColumns, l.addRow)
	}
	return true, readList(text, l.addListed)
}

func hasJSONLinesExtension(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".jsonl" || extension == ".ndjson"
}
