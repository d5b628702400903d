package budget

import (
	"runtime/debug"
	"sync"
)

// programSize is the resident memory that the collector does not count: the program's code, and the mapped part of an input.
const programSize = 12 << 20

// A heapLimit tells the garbage collector how large the heap may grow. Like that, it belongs to the whole process.
type heapLimit struct {
	mu      sync.Mutex
	limit   int64 // of the process; 0 until LimitGarbage is called
	highest int64 // GOMEMLIMIT
	kept    int64 // the most that a scan has kept
	mapped  int64 // outside the heap
	applied int64
}

var heap heapLimit

// LimitGarbage makes the collector run before garbage takes the process past maxMemory,
// which is as in New. It would otherwise let the heap grow to twice what is in use. This
// is a setting of the process, so it is for a command to call and not for a library.
func LimitGarbage(maxMemory int64) {
	heap.update(func() {
		heap.limit = limitFor(maxMemory).bytes
		heap.highest = debug.SetMemoryLimit(-1)
	})
}

// NoteMapped says that n more bytes, or fewer, are in use outside the Go heap.
func NoteMapped(n int64) { heap.update(func() { heap.mapped += n }) }

func noteKept(total int64) { heap.update(func() { heap.kept = max(heap.kept, total) }) }

func (h *heapLimit) update(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	if h.limit == 0 {
		return
	}
	wanted := h.wanted()
	// A new limit stops every goroutine for a moment.
	if isWorthAPause := max(wanted-h.applied, h.applied-wanted) > h.limit/64; isWorthAPause {
		h.applied = wanted
		debug.SetMemoryLimit(min(wanted, h.highest))
	}
}

// wanted always leaves room for the workers, or a scan near its limit would do little but collect.
func (h *heapLimit) wanted() int64 {
	workers := max(h.limit/8, 12<<20)
	return max(max(h.limit-programSize, h.kept+workers)-h.mapped, workers)
}
