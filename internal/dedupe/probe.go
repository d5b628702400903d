package dedupe

import (
	"sync/atomic"

	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// Probe marks keys of the chunk at a position that are already known to be repeats,
// and changes nothing. The caller can so skip most of the work for them, and still
// drop the chunk if it turns out to be damaged. It may miss a repeat.
func (t *Table) Probe(keys []Key, at Position) {
	t.growth.RLock()
	defer t.growth.RUnlock()
	if !t.outgrewCache {
		for i := range keys {
			t.confirm(t.likelyAddress(keys[i].hash), &keys[i], at)
		}
		return
	}
	// A large table's cost is its cache misses, so three keys are in hand at once: one's
	// slot is being fetched, an earlier one's record, and a still earlier one is compared.
	const lead = 8
	var addresses [2 * lead]address
	for i := range len(keys) + 2*lead {
		if i < len(keys) {
			s := t.slots[shardOf(keys[i].hash)]
			simd.Prefetch(&s[s.home(keys[i].hash)])
		}
		if j := uint(i - lead); j < uint(len(keys)) {
			found := t.likelyAddress(keys[j].hash)
			t.Prefetch(Entry(found))
			addresses[j%(2*lead)] = found
		}
		if j := uint(i - 2*lead); j < uint(len(keys)) {
			t.confirm(addresses[j%(2*lead)], &keys[j], at)
		}
	}
}

// likelyAddress returns that of the first record whose slot has the hash, or 0. The
// caller holds Table.growth or the shard's lock.
func (t *Table) likelyAddress(hash uint64) address {
	s := t.slots[shardOf(hash)]
	slot, _ := s.next(s.home(hash), hash)
	return addressIn(slot)
}

// confirm marks a key as a repeat if a record holds it, and is from before a position.
func (t *Table) confirm(record address, key *Key, at Position) {
	if record == 0 {
		return
	}
	page := t.pageOf(record)
	isEarlier := atomic.LoadUint64(&page[(record+positionWord)%pageWords]) < uint64(at)
	if isEarlier && key.isStoredAt(view.String(view.WordBytes(page[:])), t.keyOffset(record)) {
		key.earlier = record
	}
}
