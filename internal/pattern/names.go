package pattern

import (
	"hash/maphash"
	"math/bits"
)

// A nameEntry is a pattern that has a name.
type nameEntry struct {
	name, written string
	reach         reach
}

// A nameIndex finds entries by their name. It is a hash table with linear probing.
// A map of a million names is twice as large, and takes three times as long to fill.
type nameIndex struct {
	entries []nameEntry
	indexed int    // how many entries update has seen
	slots   []slot // a power of two of them, at most half in use
	sketch  sketch
}

type slot struct {
	tag   uint32 // the high half of the name's hash
	entry uint32 // its position plus one, so that a free slot is zero
}

const (
	nameEntryBytes = 40
	slotBytes      = 8
)

var nameSeed = maphash.MakeSeed()

func hashOf(name string) uint64 { return maphash.String(nameSeed, name) }

func tagOf(hash uint64) uint32 { return uint32(hash >> 32) }

// update makes the entries that were appended findable. In a loop of its own, its
// cache misses overlap.
func (x *nameIndex) update() {
	if needed := 2 * len(x.entries); needed > len(x.slots) {
		x.slots = make([]slot, 1<<bits.Len(uint(needed-1)))
		x.sketch = newSketch(len(x.slots) / 2)
		x.indexed = 0
	}
	for ; x.indexed < len(x.entries); x.indexed++ {
		x.insert(x.indexed)
	}
}

// insert gives an entry a slot, unless an earlier one means the same.
func (x *nameIndex) insert(position int) {
	entry := &x.entries[position]
	hash := hashOf(entry.name)
	x.sketch.add(hash)
	if s := x.probe(hash, entry.name, entry.reach); s.entry == 0 {
		*s = slot{tag: tagOf(hash), entry: uint32(position + 1)}
	}
}

// probe returns the slot of a name with this reach, or else the free one where it belongs.
func (x *nameIndex) probe(hash uint64, name string, reach reach) *slot {
	mask := uint64(len(x.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := &x.slots[i]
		if s.entry == 0 {
			return s
		}
		if s.tag != tagOf(hash) {
			continue
		}
		if entry := &x.entries[s.entry-1]; entry.reach == reach && entry.name == name {
			return s
		}
	}
}

// find returns the entry of a name that has the narrow reach, or else the full one, or nil.
func (x *nameIndex) find(name string, narrow reach) *nameEntry {
	hash := hashOf(name)
	if x.indexed == 0 || !x.sketch.mayHave(hash) {
		return nil
	}
	for _, reach := range [...]reach{narrow, selfAndBelow} {
		if s := x.probe(hash, name, reach); s.entry != 0 {
			return &x.entries[s.entry-1]
		}
	}
	return nil
}

func (x *nameIndex) size() int {
	return cap(x.entries)*nameEntryBytes + len(x.slots)*slotBytes + x.sketch.size()
}
