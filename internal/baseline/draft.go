package baseline

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
)

// A Draft is the next version of a baseline: the keys of one scan, with the comments of the stored version.
type Draft struct {
	settings Settings
	resolver host.Resolver
	stored   *Stored
	// places says where each key of the scan first occurs, and secretPlaces that for keys within secrets.
	places, secretPlaces map[string]string
	secretKeys           []string // in source order
	size                 int64
}

// A Change is a key that came or went.
type Change struct {
	Key string
	// Note is where an added key first occurs, or the comment on a removed key's line.
	Note string
}

// Changes say how a Draft differs from the stored version.
type Changes struct {
	Added, Removed []Change // sorted
	// Withheld has a place for each new key that occurs only within secrets, and so was not stored.
	Withheld []string
	Keys     int // of the draft
}

// NewDraft returns a Draft without keys. It does not change stored.
func NewDraft(stored *Stored, settings Settings, resolver host.Resolver) *Draft {
	return &Draft{settings: settings, resolver: resolver, stored: stored, places: map[string]string{}, secretPlaces: map[string]string{}}
}

// Add takes a key, as Baseline.KeyOf gives it, and where it occurs. Keys must come in source order.
func (d *Draft) Add(key, place string) {
	if !d.has(key) {
		d.places[strings.Clone(key)] = place
		d.size += int64(entrySize + len(key) + len(place))
	}
}

// AddSecret is Add for a key within a secret. Such an occurrence keeps a stored key, but never adds one.
func (d *Draft) AddSecret(key, place string) {
	if _, isRepeat := d.secretPlaces[key]; isRepeat || d.has(key) {
		return
	}
	key = strings.Clone(key)
	d.secretPlaces[key] = place
	d.secretKeys = append(d.secretKeys, key)
	d.size += int64(entrySize + len(key) + len(place))
}

// Size returns the bytes that the draft holds.
func (d *Draft) Size() int64 { return d.size }

// Write writes the file. No key may be added after it.
func (d *Draft) Write(to io.Writer) (Changes, error) {
	withheld := d.settleSecrets()
	d.dropCovered()
	keys := slices.Sorted(maps.Keys(d.places))
	changes := d.changesTo(keys)
	changes.Withheld = withheld

	w := &lineWriter{Writer: bufio.NewWriter(to)}
	w.write(d.settings.header())
	w.write(d.stored.top...)
	w.write("")
	removed := changes.Removed
	for _, key := range keys {
		for ; len(removed) > 0 && removed[0].Key < key; removed = removed[1:] {
			d.writeOrphans(w, removed[0].Key)
		}
		d.writeKey(w, key)
	}
	for _, change := range removed {
		d.writeOrphans(w, change.Key)
	}
	w.write(d.stored.bottom...)
	return changes, w.Flush()
}

// settleSecrets keeps the stored keys that occur only within secrets, and returns the places of the new ones.
func (d *Draft) settleSecrets() (withheld []string) {
	for _, key := range d.secretKeys {
		place, plain := d.secretPlaces[key], d.plainKeyOf(key)
		switch {
		case d.has(key), d.has(plain):
		case d.stored.entries[key] != nil:
			d.places[key] = place
		case d.stored.entries[plain] != nil:
			d.places[plain] = place
		default:
			withheld = append(withheld, place)
		}
	}
	return withheld
}

// dropCovered drops the ambiguous names that a plain key lets pass anyway.
func (d *Draft) dropCovered() {
	maps.DeleteFunc(d.places, func(key, _ string) bool {
		plain := d.plainKeyOf(key)
		return plain != key && d.has(plain)
	})
}

func (d *Draft) has(key string) bool {
	_, exists := d.places[key]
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

func (d *Draft) changesTo(sortedKeys []string) Changes {
	changes := Changes{Keys: len(sortedKeys)}
	for _, key := range sortedKeys {
		if d.stored.entries[key] == nil {
			changes.Added = append(changes.Added, Change{Key: key, Note: d.places[key]})
		}
	}
	for key, entry := range d.stored.entries {
		if !d.has(key) {
			changes.Removed = append(changes.Removed, Change{Key: key, Note: entry.comment})
		}
	}
	slices.SortFunc(changes.Removed, func(a, b Change) int { return strings.Compare(a.Key, b.Key) })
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
