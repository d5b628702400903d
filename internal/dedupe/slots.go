package dedupe

import (
	"sync"
	"sync/atomic"
)

// slots are an open-addressed table. A slot is the upper bits of a key's hash, then
// its record's address; 0 is an empty slot. A record is complete before its slot is set.
type slots []uint64

func addressIn(slot uint64) address { return address(slot % (1 << addressBits)) }

// home returns the first slot that a hash, or a slot's part of one, may be in.
func (s slots) home(hash uint64) uint64 { return hash >> addressBits & uint64(len(s)-1) }

// next returns the first slot from i on that is empty or has the hash, and its index.
func (s slots) next(i, hash uint64) (slot, index uint64) {
	for ; ; i++ {
		i &= uint64(len(s) - 1)
		slot = atomic.LoadUint64(&s[i])
		if hasHash := (slot^hash)>>addressBits == 0; hasHash || slot == 0 {
			return slot, i
		}
	}
}

// isCrowdedBy reports whether the slots are too few for some keys. A few are kept sparse, since a search past the first is slow.
func (s slots) isCrowdedBy(keys int) bool {
	const mostSparse = 1 << 10
	return 4*keys > 3*len(s) || len(s) < mostSparse && 4*keys > len(s)
}

// add puts a slot into an array that nobody reads yet. The older record gets the nearer place, since the common keys come early.
func (s slots) add(slot uint64) {
	last := uint64(len(s) - 1)
	i := s.home(slot)
	for ; s[i] != 0; i = (i + 1) & last {
		if addressIn(slot) < addressIn(s[i]) {
			slot, s[i] = s[i], slot
		}
	}
	s[i] = slot
}

// A shard guards the writing of one part of Table.slots.
type shard struct {
	mu    sync.Mutex
	count int
	_     [48]byte // one shard's lock must not share a cache line with the next one's
}

// findOrAdd returns the address of the key's record. The caller holds its shard's lock.
func (t *Table) findOrAdd(p *page, key *Key, at Position) (start address, added bool, err error) {
	n := shardOf(key.hash)
	if t.slots[n].isCrowdedBy(t.shards[n].count + 1) {
		if err := t.grow(n); err != nil {
			return 0, false, err
		}
	}
	s := t.slots[n]
	slot, i := s.next(s.home(key.hash), key.hash)
	for ; slot != 0; slot, i = s.next(i+1, key.hash) {
		if t.holds(addressIn(slot), key) {
			return addressIn(slot), false, nil
		}
	}
	start, err = t.newRecord(p, key, at)
	if err != nil {
		return 0, false, err
	}
	atomic.StoreUint64(&s[i], key.hash>>addressBits<<addressBits|uint64(start))
	t.shards[n].count++
	return start, true, nil
}

func (t *Table) grow(shard uint64) error {
	old := t.slots[shard]
	size := max(2*len(old), 32)
	words, err := t.arena.alloc(size, size < pageWords)
	if err != nil {
		return err
	}
	s := slots(words)
	for i := 0; i < size; i += slabWords {
		s[i] = 0 // a fresh page that is read before it is written faults twice
	}
	for _, slot := range old {
		if slot != 0 {
			s.add(slot)
		}
	}
	t.growth.Lock()
	t.slots[shard] = s
	t.outgrewCache = t.outgrewCache || size > cachedSlots
	t.growth.Unlock()
	if t.shards[shard].count > 0 {
		t.arena.free(old)
	}
	return nil
}
