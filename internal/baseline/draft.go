package baseline

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
)

// A Draft is the next version of a baseline: the keys of one scan, with the comments of the stored version.
type Draft struct {
	// Jobs is how many cores Write may use.
	Jobs int

	settings Settings
	resolver host.Resolver
	stored   *Stored
	// found are the keys of the scan, and hidden those that must not be shown. Both are in source order until Write.
	found, hidden []occurrence
	// seen holds the keys of both. It is nil until there is a secret, since most scans have none and a map is slow.
	seen  map[string]bool
	size  int64
	texts textBlocks // of keys and places
}

type occurrence struct{ key, place string }

// A Change is a key that came or went.
type Change struct {
	Key string
	// Note is where an added key first occurs, or the comment on a removed key's line.
	Note string
}

// Changes say how a Draft differs from the stored version.
type Changes struct {
	Added, Removed []Change // sorted
	Keys           int      // of the draft
}

// NewDraft returns a Draft without keys. It does not change stored.
func NewDraft(stored *Stored, settings Settings, resolver host.Resolver) *Draft {
	return &Draft{settings: settings, resolver: resolver, stored: stored}
}

// Add takes a key, as Baseline.KeyOf gives it, and where it occurs. It copies both. Keys must come in source order.
func (d *Draft) Add(key, place string) {
	if len(d.found) == cap(d.found) { // doubled, since the garbage of append's smaller steps costs more
		d.found = slices.Grow(d.found, len(d.found)+1)
	}
	d.found = append(d.found, d.keep(key, place))
}

// AddHidden is Add for a key that must not be shown. It keeps a stored key, or else adds a hidden one.
func (d *Draft) AddHidden(key, place string) {
	if d.seen == nil {
		d.seen = map[string]bool{}
		for _, found := range d.found {
			d.seen[found.key] = true
		}
	}
	if !d.seen[key] {
		d.hidden = append(d.hidden, d.keep(key, place))
	}
}

func (d *Draft) keep(key, place string) occurrence {
	key, place = d.texts.copyOf(key), d.texts.copyOf(place)
	if d.seen != nil {
		d.seen[key] = true
	}
	d.size += int64(entrySize + 2*(len(key)+len(place))) // the sort copies them
	return occurrence{key: key, place: place}
}

// textBlocks put many texts in one block of memory.
type textBlocks struct{ newest strings.Builder }

func (b *textBlocks) copyOf(text string) string {
	const blockSize = 16 << 10
	if b.newest.Cap()-b.newest.Len() < len(text) {
		b.newest.Reset()
		b.newest.Grow(max(blockSize, len(text)))
	}
	b.newest.WriteString(text)
	return b.newest.String()[b.newest.Len()-len(text):]
}

// Size returns the bytes that the draft holds.
func (d *Draft) Size() int64 { return d.size }

// Write writes the file. No key may be added after it.
func (d *Draft) Write(to io.Writer) (Changes, error) {
	d.found = firstOfEach(d.found, d.Jobs)
	d.settleHidden()
	d.dropCovered()
	changes := d.changes()

	w := &lineWriter{Writer: bufio.NewWriterSize(to, 64<<10)}
	w.write(d.settings.header())
	w.write(d.stored.top...)
	w.write("")
	removed := changes.Removed
	for _, found := range d.found {
		for ; len(removed) > 0 && removed[0].Key < found.key; removed = removed[1:] {
			d.writeOrphans(w, removed[0].Key)
		}
		d.writeKey(w, found.key)
	}
	for _, change := range removed {
		d.writeOrphans(w, change.Key)
	}
	w.write(d.stored.bottom...)
	return changes, w.Flush()
}

// settleHidden adds a line for each key that occurs only where it is hidden.
func (d *Draft) settleHidden() {
	var kept []occurrence
	for _, hidden := range d.hidden {
		switch plain := d.plainKeyOf(hidden.key); {
		case d.has(hidden.key), d.has(plain):
		case d.stored.has(hidden.key):
			kept = append(kept, hidden)
		case d.stored.has(plain):
			kept = append(kept, occurrence{key: plain})
		default:
			kept = append(kept, occurrence{key: hiddenKeyOf(hidden.key), place: hidden.place})
		}
	}
	if len(kept) > 0 {
		d.found = append(d.found, kept...)
		d.found = firstOfEach(d.found, d.Jobs)
	}
}

// dropCovered drops the ambiguous names that a plain key lets pass anyway.
func (d *Draft) dropCovered() {
	covered := map[string]bool{}
	for _, found := range d.found {
		if plain := d.plainKeyOf(found.key); plain != found.key && d.has(plain) {
			covered[found.key] = true
		}
	}
	d.found = slices.DeleteFunc(d.found, func(found occurrence) bool { return covered[found.key] })
}

// has needs d.found sorted.
func (d *Draft) has(key string) bool {
	_, exists := slices.BinarySearchFunc(d.found, key, func(found occurrence, key string) int { return strings.Compare(found.key, key) })
	return exists
}

// plainKeyOf returns the key that an ambiguous name has where it is not ambiguous, and any other key as it is.
func (d *Draft) plainKeyOf(key string) string {
	name, isAmbiguous := strings.CutPrefix(key, ambiguousMark)
	if !isAmbiguous {
		return key
	}
	h := resolveStored(&d.resolver, name)
	return string(h.Key(d.settings.Key))
}

// changes walks the two sorted lists side by side.
func (d *Draft) changes() Changes {
	changes := Changes{Keys: len(d.found), Added: slices.Grow([]Change(nil), max(len(d.found)-len(d.stored.keys), 0))}
	found, stored := d.found, d.stored.keys
	for len(found) > 0 || len(stored) > 0 {
		switch {
		case len(stored) == 0 || len(found) > 0 && found[0].key < stored[0]:
			changes.Added = append(changes.Added, Change{Key: found[0].key, Note: found[0].place})
			found = found[1:]
		case len(found) == 0 || stored[0] < found[0].key:
			changes.Removed = append(changes.Removed, Change{Key: stored[0], Note: d.stored.notes[stored[0]].comment})
			stored = stored[1:]
		default:
			found, stored = found[1:], stored[1:]
		}
	}
	return changes
}

func (d *Draft) writeKey(w *lineWriter, key string) {
	n := d.stored.notes[key]
	w.write(n.above...)
	if n.comment != "" {
		key += "  " + n.comment
	}
	w.write(key)
}

// writeOrphans keeps the comments above a removed key, which may be about others too. A blank line divides them from the next key.
func (d *Draft) writeOrphans(w *lineWriter, key string) {
	if above := d.stored.notes[key].above; len(above) > 0 {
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
