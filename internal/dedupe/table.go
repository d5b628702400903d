// Package dedupe decides which occurrence of a key is the first.
//
// The table keeps the lowest Position at which each key was entered. Chunks may be
// entered in any order and at the same time; once every chunk up to a position has
// been, Table.IsFirstAt gives the final answer for it. So position decides, never timing.
package dedupe

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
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
	pages        atomic.Pointer[[]*[pageWords]uint64]
	tallies      Tallies
	header       int // words before each key

	_      [64]byte // what is above is seldom written, and stays in every reader's cache
	shards [shardCount]shard
	// Probe takes no shard's lock. It shares this one, which is taken alone only to replace slots.
	growth    sync.RWMutex
	paging    sync.Mutex
	pageCount int
	arena     arena
	firsts    ledger
}

// New returns an empty table. It has no limit of its own: see TakeFirsts.
func New(tallies Tallies) *Table {
	t := &Table{tallies: tallies, header: headerWords[tallies], firsts: ledger{at: map[Position]Usage{}}}
	t.pages.Store(new([]*[pageWords]uint64))
	none := make(slots, 1)
	for i := range t.slots {
		t.slots[i] = none
	}
	return t
}

// Close frees the table's memory. No Entry may be used after it.
func (t *Table) Close() { t.arena.close() }

// Clear empties a table that only one list has filled, and keeps its memory. It reports
// false, and does nothing, for a table that is too large for that to pay.
func (t *Table) Clear(only *KeyList) bool {
	if t.pageCount > 1 || t.outgrewCache {
		return false
	}
	for i := range t.shards {
		if t.shards[i].count > 0 {
			t.shards[i].count = 0
			clear(t.slots[i])
		}
	}
	if t.pageCount == 1 {
		const start = 1 << pageBits
		words := t.pageOf(start)[:]
		clear(words[:pageWords-len(only.page.words)])
		only.page = page{words: words, start: start, skipped: start}
	}
	clear(t.firsts.at)
	return true
}

// An Entry stands for a key in the table.
type Entry address

// NoEntry stands for a key that is known to have come before.
const NoEntry Entry = 0

// IsFirstAt reports whether no chunk before a position has entered the key.
func (t *Table) IsFirstAt(e Entry, at Position) bool {
	return e != NoEntry && atomic.LoadUint64(&t.record(address(e))[positionWord]) == uint64(at)
}

// Prefetch starts loading a key's record. One of the usual length may span two cache lines.
func (t *Table) Prefetch(e Entry) {
	const usualKeyWords = 3
	if e != NoEntry {
		page := t.pageOf(address(e))
		simd.PrefetchTwo(&page[e%pageWords], &page[(e+Entry(t.header)+usualKeyWords-1)%pageWords])
	}
}

// Text returns the text of a key, which must not be changed.
func (t *Table) Text(e Entry) []byte {
	return storedText(view.WordBytes(t.record(address(e))[t.header:]))
}

// Enter adds all the keys of the chunk at a position, in one call. It returns an
// Entry for each, in the memory of entries.
func (t *Table) Enter(b *KeyList, at Position, entries []Entry) ([]Entry, error) {
	entries = slices.Grow(entries[:0], len(b.Keys))[:len(b.Keys)]
	if len(b.Keys) == 0 && !b.hasRepeats {
		return entries, nil
	}
	clear(entries)
	b.sortByShard(t.tallies != NoTallies)
	firstShard := int(at%shardCount) * 37 // each chunk starts elsewhere, so that workers do not queue
	for n := range shardCount {
		if err := t.enterShard((firstShard+n)%shardCount, b, at, entries); err != nil {
			return entries, err
		}
	}
	t.firsts.post(&b.claim, at)
	return entries, nil
}

func (t *Table) enterShard(shard int, b *KeyList, at Position, entries []Entry) error {
	indexes, repeats := b.inShard(shard), b.repeats[shard]
	if len(indexes) == 0 && len(repeats) == 0 {
		return nil
	}
	t.shards[shard].mu.Lock()
	defer t.shards[shard].mu.Unlock()
	t.prefetchKeys(t.slots[shard], b.Keys, indexes)
	t.addRepeats(repeats, b.repeatTimes[shard], at)
	keysBefore, wordsBefore := t.shards[shard].count, b.page.usedWords()
	for _, i := range indexes {
		start, added, err := t.findOrAdd(&b.page, &b.Keys[i], at)
		if err != nil {
			return err
		}
		record := t.record(start)
		if t.tallies != NoTallies {
			t.addTally(record, &b.Tallies[i], at)
		}
		isEarlier := uint64(at) < record[positionWord]
		if isEarlier {
			b.claim.take(Position(record[positionWord]), t.usageOf(&b.Keys[i]))
			atomic.StoreUint64(&record[positionWord], uint64(at))
		}
		if added || isEarlier {
			entries[i] = Entry(start)
		}
	}
	added := Usage{int64(t.shards[shard].count - keysBefore), b.page.usedWords() - wordsBefore}
	b.claim.added = b.claim.added.Plus(added)
	return nil
}

// prefetchKeys starts loading the keys' slots. Only a table that counts is given keys
// that it has, so only there are their records worth loading too.
func (t *Table) prefetchKeys(s slots, keys []Key, indexes []int32) {
	for _, i := range indexes {
		simd.Prefetch(&s[s.home(keys[i].hash)])
	}
	if t.tallies == NoTallies {
		return
	}
	for _, i := range indexes {
		t.Prefetch(Entry(t.likelyAddress(keys[i].hash)))
	}
}
