package pattern

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// An entry is a pattern in an index.
type entry struct {
	name   string
	line   uint32 // counted through all files of the Set; 0 if it is from none
	detail uint32 // the position of its own plus one; 0 if it was written as its name, and has no values
	scope  Scope
	reach  Reach
}

// A nameIndex finds entries by their name. It is a hash table with linear probing.
// A map of a million names is twice as large, and takes three times as long to fill.
type nameIndex struct {
	entries []entry
	indexed int    // how many entries update has seen
	slots   []slot // a power of two of them, at most half in use
	sketch  sketch
}

type slot struct {
	tag   uint32 // the high half of the name's hash
	entry uint32 // its position plus one, so that a free slot is zero
}

const (
	entryBytes = 32
	slotBytes  = 8
)

var nameSeed = maphash.MakeSeed()

func hashOf(name string) uint64 { return maphash.String(nameSeed, name) }

func tagOf(hash uint64) uint32 { return uint32(hash >> 32) }

// update makes the entries that were appended findable. In a loop of its own, its
// cache misses overlap.
func (x *nameIndex) update() {
	if len(x.entries) < cap(x.entries)/4 { // far too much was reserved
		x.entries = slices.Clone(x.entries)
	}
	if needed := slotsFor(len(x.entries)); needed > len(x.slots) {
		x.slots = make([]slot, needed)
		x.sketch = newSketch(len(x.slots) / 2)
		x.indexed = 0
	}
	for ; x.indexed < len(x.entries); x.indexed++ {
		x.insert(x.indexed)
	}
}

// insert gives an entry a slot, unless an earlier one means the same.
func (x *nameIndex) insert(position int) {
	e := &x.entries[position]
	hash := hashOf(e.name)
	x.sketch.add(hash)
	mask := uint64(len(x.slots) - 1)
	i := hash & mask
	for ; x.slots[i].entry != 0; i = (i + 1) & mask {
		if other := x.entryAt(i, hash, e.name); other != nil && other.reach == e.reach && other.scope == e.scope {
			return
		}
	}
	x.slots[i] = slot{tag: tagOf(hash), entry: uint32(position + 1)}
}

// entryAt returns that of a slot in use if it has a name, and else nil.
func (x *nameIndex) entryAt(i, hash uint64, name string) *entry {
	if s := x.slots[i]; s.tag == tagOf(hash) && x.entries[s.entry-1].name == name {
		return &x.entries[s.entry-1]
	}
	return nil
}

// find returns the first entry of a name that holds and has the narrow reach, or else the full one, or nil.
func (x *nameIndex) find(name string, narrow Reach, holds func(*entry, specificity) bool) *entry {
	hash := hashOf(name)
	if x.indexed == 0 || !x.sketch.mayHave(hash) {
		return nil
	}
	mask := uint64(len(x.slots) - 1)
	for _, reach := range [...]Reach{narrow, SelfAndBelow} {
		for i := hash & mask; x.slots[i].entry != 0; i = (i + 1) & mask {
			if e := x.entryAt(i, hash, name); e != nil && e.reach == reach && holds(e, e.specificity()) {
				return e
			}
		}
	}
	return nil
}

// specificity puts the longer name first, and then the narrower reach.
func (e *entry) specificity() specificity {
	if e.reach == SelfAndBelow {
		return specificity(2 * len(e.name))
	}
	return specificity(2*len(e.name) + 1)
}

// size counts the slots that the next update will add too.
func (x *nameIndex) size() int {
	return cap(x.entries)*entryBytes + max(len(x.slots), slotsFor(len(x.entries)))*slotBytes + x.sketch.size()
}

func slotsFor(entries int) int {
	if entries == 0 {
		return 0
	}
	return 1 << bits.Len(uint(2*entries-1))
}
