package dedupe

import (
	"sync/atomic"

	"github.com/domscan/domscan/internal/simd"
)

// Probe marks keys of the chunk at a position that are already known to be repeats,
// and changes nothing. The caller can so skip most of the work for them, and still
// drop the chunk if it turns out to be damaged. It may miss a repeat.
func (t *Table) Probe(keys []Key, at Position) {
	t.growth.RLock()
	defer t.growth.RUnlock()
	if !t.outgrewCache {
		for i := range keys {
			keys[i].IsRepeat = t.cameBefore(t.likelyRecord(keys[i].hash), &keys[i], at)
		}
		return
	}
	// A large table's cost is its cache misses, so three keys are in hand at once: one's
	// slot is being fetched, an earlier one's record, and a still earlier one is compared.
	const lead = 8
	var records [2 * lead][]uint64
	for i := range len(keys) + 2*lead {
		if i < len(keys) {
			s := t.slots[shardOf(keys[i].hash)]
			simd.Prefetch(&s[s.home(keys[i].hash)])
		}
		if j := uint(i - lead); j < uint(len(keys)) {
			record := t.likelyRecord(keys[j].hash)
			if record != nil {
				simd.Prefetch(&record[0])
			}
			records[j%(2*lead)] = record
		}
		if j := uint(i - 2*lead); j < uint(len(keys)) {
			keys[j].IsRepeat = t.cameBefore(records[j%(2*lead)], &keys[j], at)
		}
	}
}

// likelyRecord returns the first record whose slot has the hash, or nil. The caller
// holds Table.growth or the shard's lock.
func (t *Table) likelyRecord(hash uint64) []uint64 {
	s := t.slots[shardOf(hash)]
	if slot, _ := s.next(s.home(hash), hash); slot != 0 {
		return t.record(addressIn(slot))
	}
	return nil
}

func (t *Table) cameBefore(record []uint64, key *Key, at Position) bool {
	return record != nil && t.holds(record, key) && atomic.LoadUint64(&record[positionWord]) < uint64(at)
}
