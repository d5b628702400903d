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
			key := &keys[i]
			s := t.slots[shardOf(key.hash)]
			if slot, _ := s.next(s.home(key.hash), key.hash); slot != 0 {
				record := t.record(placeIn(slot))
				key.Repeat = t.holds(record, key) && atomic.LoadUint64(&record[0]) < uint64(at)
			}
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
			s, record := t.slots[shardOf(keys[j].hash)], []uint64(nil)
			if slot, _ := s.next(s.home(keys[j].hash), keys[j].hash); slot != 0 {
				record = t.record(placeIn(slot))
				simd.Prefetch(&record[0])
			}
			records[j%(2*lead)] = record
		}
		if j := uint(i - 2*lead); j < uint(len(keys)) {
			record := records[j%(2*lead)]
			keys[j].Repeat = record != nil && t.holds(record, &keys[j]) && atomic.LoadUint64(&record[0]) < uint64(at)
		}
	}
}
