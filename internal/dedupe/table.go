// Package dedupe decides which occurrence of a key is the first.
//
// The table keeps the lowest Position at which each key was entered. Chunks may be
// entered in any order and at the same time; once every chunk up to a position has
// been, Entry.FirstAt gives the final answer for it. So position decides, never timing.
package dedupe

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/simd"
)

// A Position orders chunks. It is never 0.
type Position uint64

const (
	shardCount = 64
	// A table whose shards have no more slots than this stays in the processor's cache.
	cachedSlots = 256
)

// A Table is a set of keys. It is safe for concurrent use.
type Table struct {
	slots        [shardCount]slots
	outgrewCache bool
	pages        atomic.Pointer[[][]uint64]
	header       int // words before each key: the position, and perhaps a tally

	_      [64]byte // what is above is seldom written, and stays in every reader's cache
	shards [shardCount]shard
	// Probe takes no shard's lock. It shares this one, which is taken alone only to replace slots.
	growth    sync.RWMutex
	paging    sync.Mutex
	pageCount int
	arena     arena
}

// New returns an empty table. With counting, each key also has a Tally.
func New(memory *budget.Budget, counting bool) *Table {
	t := &Table{arena: arena{memory: memory}, header: 1}
	if counting {
		t.header += tallyWords
	}
	t.pages.Store(new([][]uint64))
	none := make(slots, 1)
	for i := range t.slots {
		t.slots[i] = none
	}
	return t
}

// Close frees the table's memory. No Entry may be used after it.
func (t *Table) Close() { t.arena.close() }

// An Entry is a key's place in the table.
type Entry struct {
	position *uint64
	tally    *[tallyWords]uint64
}

// FirstAt reports whether no earlier chunk has entered the key. It is false for the zero Entry.
func (e Entry) FirstAt(at Position) bool {
	return e.position != nil && atomic.LoadUint64(e.position) == uint64(at)
}

// Expect starts loading what FirstAt reads.
func (e Entry) Expect() { simd.Prefetch(e.position) }

// Enter adds all the keys of the chunk at a position, in one call, and returns in
// entries the Entry of each that has not come before. If the table counts, tallies
// holds one for each key.
func (t *Table) Enter(b *Batch, at Position, tallies []Tally, entries []Entry) ([]Entry, error) {
	entries = slices.Grow(entries[:0], len(b.Keys))[:len(b.Keys)]
	if len(b.Keys) == 0 {
		return entries, nil
	}
	b.sortByShard()
	for n := range shardCount {
		i := (n + int(at%shardCount)*37) % shardCount // each chunk starts elsewhere, so that workers do not queue
		if err := t.enterShard(i, b, at, tallies, entries); err != nil {
			return entries, err
		}
	}
	return entries, nil
}

func (t *Table) enterShard(shard int, b *Batch, at Position, tallies []Tally, entries []Entry) error {
	indexes := b.inShard(shard)
	if len(indexes) == 0 {
		return nil
	}
	t.shards[shard].Lock()
	defer t.shards[shard].Unlock()
	t.prefetch(t.slots[shard], b.Keys, indexes)
	for _, i := range indexes {
		record, isFirst, err := t.findOrAdd(&b.page, &b.Keys[i], at)
		if err != nil {
			return err
		}
		entry := Entry{position: &record[0]}
		if t.header > 1 {
			entry.tally = (*[tallyWords]uint64)(record[1:])
			tallies[i].addTo(entry.tally, at)
		}
		if record[0] > uint64(at) {
			atomic.StoreUint64(entry.position, uint64(at))
			isFirst = true
		}
		if entries[i] = (Entry{}); isFirst {
			entries[i] = entry
		}
	}
	return nil
}

// prefetch starts loading the keys' slots. Only a table that counts is given keys
// that it has, so only there are their records worth loading too.
func (t *Table) prefetch(s slots, keys []Key, indexes []int32) {
	for _, i := range indexes {
		simd.Prefetch(&s[s.home(keys[i].hash)])
	}
	if t.header == 1 {
		return
	}
	for _, i := range indexes {
		if record := t.likelyRecord(keys[i].hash); record != nil {
			simd.Prefetch(&record[0])
			simd.Prefetch(&record[t.header])
		}
	}
}
