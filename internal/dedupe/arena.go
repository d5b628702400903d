package dedupe

import "sync"

// slabWords is one huge page.
const slabWords = 2 << 20 / 8

// An arena hands out zeroed words. Large blocks come from outside the Go heap, so
// that the collector does not allow as much again for garbage, and in huge pages,
// since a big table's cost is its cache and TLB misses.
type arena struct {
	mu     sync.Mutex
	mapped map[*uint64][]uint64
	slab   []uint64   // the unused rest of the newest one
	spare  [][]uint64 // pages cut from outgrown slot arrays
}

// alloc takes n words: a page's at most from the heap, or else a power of two that is no fewer.
func (a *arena) alloc(n int, fromHeap bool) ([]uint64, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case fromHeap:
		return make([]uint64, n), nil
	case n >= slabWords:
		return a.mapWords(n)
	case n == pageWords && len(a.spare) > 0:
		page := a.spare[len(a.spare)-1]
		a.spare = a.spare[:len(a.spare)-1]
		clear(page)
		return page, nil
	case n > len(a.slab):
		slab, err := a.mapWords(slabWords)
		if err != nil {
			return nil, err
		}
		a.recycle(a.slab)
		a.slab = slab
	}
	block := a.slab[:n:n]
	a.slab = a.slab[n:]
	return block, nil
}

func (a *arena) mapWords(n int) ([]uint64, error) {
	block, err := mapBlock(n)
	if err != nil {
		return nil, err
	}
	if a.mapped == nil {
		a.mapped = map[*uint64][]uint64{}
	}
	a.mapped[&block[0]] = block
	return block, nil
}

func (a *arena) recycle(block []uint64) {
	for ; len(block) > 0; block = block[pageWords:] {
		a.spare = append(a.spare, block[:pageWords:pageWords])
	}
}

func (a *arena) free(block []uint64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case len(block) < pageWords: // from the heap
	case len(block) < slabWords:
		a.recycle(block)
	default:
		delete(a.mapped, &block[0])
		unmapBlock(block)
	}
}

func (a *arena) close() {
	for _, block := range a.mapped {
		unmapBlock(block)
	}
	a.mapped = nil
}
