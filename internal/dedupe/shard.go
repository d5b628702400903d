package dedupe

import (
	"errors"
	"sync"
)

var errTooManyKeys = errors.New("too many distinct keys for one run")

// A shard is an open-addressed table over pages of records. A slot is the key's
// upper 32 hash bits, then its record's page and word; 0 is an empty slot.
type shard struct {
	sync.Mutex
	slots []uint64
	count int
	pages [][]uint64
	used  int // words of the last page
	touch uint64
	_     [48]byte // one shard's lock must not share a cache line with the next one's
}

const (
	pageBits  = 12
	pageWords = 1 << pageBits
)

// prefetch loads the items' slots, then their records, in loops without a branch
// that depends on what is loaded. The processor then waits for many cache misses at once.
func (s *shard) prefetch(b *Batch, items []int32) {
	if len(s.slots) < 1<<10 {
		return
	}
	slots, mask, sum := s.slots, uint64(len(s.slots)-1), uint64(0)
	hashes := b.scratch[:len(items)]
	for n, i := range items {
		item := &b.Items[i]
		hashes[n], sum = item.hash, sum+b.words[item.start]
	}
	for _, hash := range hashes {
		sum += slots[hash>>32&mask]
	}
	likely := hashes[:0]
	for _, hash := range hashes {
		for i := hash >> 32 & mask; slots[i] != 0; i = (i + 1) & mask {
			if (slots[i]^hash)>>32 == 0 {
				likely = append(likely, slots[i])
				break
			}
		}
	}
	for _, slot := range likely {
		record := s.record(slot) // it may straddle two cache lines
		sum += record[0] + record[min(3, len(record)-1)]
	}
	s.touch = sum // keeps the loads alive
}

func (s *shard) record(slot uint64) []uint64 {
	return s.pages[uint32(slot)>>pageBits][slot%pageWords:]
}

// find returns the key's record, or else the empty slot where it belongs.
func (s *shard) find(hash uint64, key []uint64, header int) (record []uint64, empty uint64) {
	if len(s.slots) == 0 {
		return nil, 0
	}
	mask := uint64(len(s.slots) - 1)
	for i := hash >> 32 & mask; ; i = (i + 1) & mask {
		slot := s.slots[i]
		if slot == 0 {
			return nil, i
		}
		if (slot^hash)>>32 == 0 {
			if record = s.record(slot); equal(key, record[header:]) {
				return record, 0
			}
		}
	}
}

func (t *Table) findOrAdd(s *shard, hash uint64, key []uint64) ([]uint64, error) {
	if 4*s.count >= 3*len(s.slots) {
		if err := s.grow(&t.arena); err != nil {
			return nil, err
		}
	}
	record, empty := s.find(hash, key, t.header)
	if record != nil {
		return record, nil
	}
	size := t.header + len(key)
	if len(s.pages) == 0 || s.used+size > len(s.pages[len(s.pages)-1]) {
		if err := s.addPage(&t.arena, size); err != nil {
			return nil, err
		}
	}
	s.slots[empty] = hash>>32<<32 | uint64((len(s.pages)-1)<<pageBits|s.used)
	record = s.record(s.slots[empty])
	clear(record[:t.header])
	copy(record[t.header:], key)
	s.used, s.count = s.used+size, s.count+1
	return record, nil
}

// addPage starts small, so that a small scan stays small.
func (s *shard) addPage(a *arena, need int) error {
	if len(s.pages) == 1<<(32-pageBits) {
		return errTooManyKeys
	}
	page, err := a.alloc(min(max(64<<min(len(s.pages), pageBits), need+1), pageWords))
	if err != nil {
		return err
	}
	if s.used = 0; len(s.pages) == 0 {
		s.used = 1 // so that no slot in use is 0
	}
	s.pages = append(s.pages, page)
	return nil
}

func (s *shard) grow(a *arena) error {
	slots, err := a.alloc(max(2*len(s.slots), 32))
	if err != nil {
		return err
	}
	mask := uint64(len(slots) - 1)
	for _, slot := range s.slots {
		if slot != 0 {
			i := slot >> 32 & mask
			for slots[i] != 0 {
				i = (i + 1) & mask
			}
			slots[i] = slot
		}
	}
	a.free(s.slots)
	s.slots = slots
	return nil
}
