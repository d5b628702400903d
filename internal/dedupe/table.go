// Package dedupe decides which occurrence of a key is the first.
//
// The table keeps the lowest Position at which each key was entered. Chunks may be
// entered in any order and at the same time; once every chunk up to a position has
// been, Entry.FirstAt gives the final answer for it. So position decides, never timing.
package dedupe

import (
	"slices"
	"sync/atomic"

	"github.com/domscan/domscan/internal/budget"
)

// A Position orders chunks. It is never 0.
type Position uint64

const shardCount = 64

// A Table is a set of keys. It is safe for concurrent use.
type Table struct {
	shards [shardCount]shard
	arena  arena
	header int // words before each key: the position, and perhaps a tally
}

// New returns an empty table. With counting, each key also has a Tally.
func New(memory *budget.Budget, counting bool) *Table {
	t := &Table{arena: arena{memory: memory}, header: 1}
	if counting {
		t.header += tallyWords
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

// Probe marks the keys of the chunk at a position that are already known to be
// repeats, and changes nothing. The caller can so skip most of the work for them,
// and still drop the chunk if it turns out to be damaged.
func (t *Table) Probe(b *Batch, at Position) {
	_ = t.eachShard(b, at, func(s *shard, items []int32) error {
		for _, i := range items {
			item := &b.Items[i]
			record, _ := s.find(item.hash, b.key(item), t.header)
			item.Repeat = record != nil && record[0] < uint64(at)
		}
		return nil
	})
}

// Enter adds all the keys of the chunk at a position, in one call, and returns in
// entries the Entry of each that has not come before. If the table counts, tallies
// holds one for each key.
func (t *Table) Enter(b *Batch, at Position, tallies []Tally, entries []Entry) ([]Entry, error) {
	entries = slices.Grow(entries[:0], len(b.Items))[:len(b.Items)]
	return entries, t.eachShard(b, at, func(s *shard, items []int32) error {
		for _, i := range items {
			record, err := t.findOrAdd(s, b.Items[i].hash, b.key(&b.Items[i]))
			if err != nil {
				return err
			}
			entry := Entry{position: &record[0]}
			if t.header > 1 {
				entry.tally = (*[tallyWords]uint64)(record[1:])
				tallies[i].addTo(entry.tally, at)
			}
			if entries[i] = (Entry{}); record[0] == 0 || record[0] > uint64(at) {
				atomic.StoreUint64(entry.position, uint64(at))
				entries[i] = entry
			}
		}
		return nil
	})
}

// eachShard starts at a different shard for each chunk, so that workers do not queue.
func (t *Table) eachShard(b *Batch, at Position, visit func(*shard, []int32) error) error {
	if len(b.Items) == 0 {
		return nil
	}
	b.sortByShard()
	for n := range shardCount {
		i := (n + int(at%shardCount)*37) % shardCount
		items := b.inShard(i)
		if len(items) == 0 {
			continue
		}
		s := &t.shards[i]
		s.Lock()
		s.prefetch(b, items)
		err := visit(s, items)
		s.Unlock()
		if err != nil {
			return err
		}
	}
	return nil
}
