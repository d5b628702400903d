package baseline

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A Draft is the next version of a baseline: the keys of one scan, with the comments of the stored version.
type Draft struct {
	settings Settings
	resolver host.Resolver
	stored   *Stored
	found    []Change // each key of the scan
	size     int64
}

// A Change is a key that came or went.
type Change struct {
	Key string
	// Note is where an added key first occurs, or the comment on a removed key's line.
	Note string
}

// Changes say how a Draft differs from the stored version. Each list is sorted.
type Changes struct {
	Added, Removed []Change
	Keys           int // of the draft
}

// NewDraft returns a Draft without keys. It does not change stored.
func NewDraft(stored *Stored, settings Settings, resolver host.Resolver) *Draft {
	return &Draft{settings: settings, resolver: resolver, stored: stored}
}

// Add takes a row's key and reason, and where it first occurs. It reports false for a key that was masked, which cannot be stored.
func (d *Draft) Add(key string, reason record.Reason, place string) bool {
	if isMasked(key) {
		return false
	}
	if reason == record.AmbiguousName {
		key = ambiguousMark + key
	}
	d.found = append(d.found, Change{Key: strings.Clone(key), Note: place})
	d.size += int64(entrySize + len(key) + len(place))
	return true
}

// Size returns the bytes that the draft holds.
func (d *Draft) Size() int64 { return d.size }

// Write writes the file. No key may be added after it.
func (d *Draft) Write(to io.Writer) (Changes, error) {
	d.settle()
	changes := d.changes()
	w := &lineWriter{Writer: bufio.NewWriter(to)}
	w.write(d.settings.header())
	w.write(d.stored.top...)
	w.write("")
	removed := changes.Removed
	for _, found := range d.found {
		for ; len(removed) > 0 && removed[0].Key < found.Key; removed = removed[1:] {
			d.writeOrphans(w, removed[0].Key)
		}
		d.writeKey(w, found.Key)
	}
	for _, change := range removed {
		d.writeOrphans(w, change.Key)
	}
	w.write(d.stored.bottom...)
	return changes, w.Flush()
}

// settle sorts the keys, and drops those that another one covers.
func (d *Draft) settle() {
	slices.SortStableFunc(d.found, compareKeys)
	d.found = slices.CompactFunc(d.found, func(a, b Change) bool { return a.Key == b.Key })
	var needed []Change
	for _, found := range d.found {
		if name, isAmbiguous := strings.CutPrefix(found.Key, ambiguousMark); !isAmbiguous || !d.has(d.keyOf(name)) {
			needed = append(needed, found)
		}
	}
	d.found = needed
}

func compareKeys(a, b Change) int { return strings.Compare(a.Key, b.Key) }

func (d *Draft) has(key string) bool {
	_, exists := slices.BinarySearchFunc(d.found, Change{Key: key}, compareKeys)
	return exists
}

// keyOf returns the key that a name has where it is not ambiguous.
func (d *Draft) keyOf(name string) string {
	h := resolveStored(&d.resolver, name)
	return string(h.Key(d.settings.Key))
}

func (d *Draft) changes() Changes {
	changes := Changes{Keys: len(d.found)}
	for _, found := range d.found {
		if d.stored.entries[found.Key] == nil {
			changes.Added = append(changes.Added, found)
		}
	}
	for key, entry := range d.stored.entries {
		if !d.has(key) {
			changes.Removed = append(changes.Removed, Change{Key: key, Note: entry.comment})
		}
	}
	slices.SortFunc(changes.Removed, compareKeys)
	return changes
}

func (d *Draft) writeKey(w *lineWriter, key string) {
	entry := d.stored.entries[key]
	if entry == nil {
		w.write(key)
		return
	}
	w.write(entry.above...)
	if entry.comment != "" {
		key += "  " + entry.comment
	}
	w.write(key)
}

// writeOrphans keeps the comments above a removed key, which may be about others too. A blank line divides them from the next key.
func (d *Draft) writeOrphans(w *lineWriter, key string) {
	if above := d.stored.entries[key].above; len(above) > 0 {
		w.write(above...)
		w.write("")
	}
}

// A lineWriter writes no two blank lines in a row, and none at the end.
type lineWriter struct {
	*bufio.Writer
	owesBlank bool
}

func (w *lineWriter) write(lines ...string) {
	for _, line := range lines {
		if w.owesBlank && !isBlank(line) {
			_ = w.WriteByte('\n') // Flush returns the first error
		}
		w.owesBlank = isBlank(line)
		if !isBlank(line) {
			_, _ = w.WriteString(line)
			_ = w.WriteByte('\n')
		}
	}
}
