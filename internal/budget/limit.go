package budget

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// A limit is a number of bytes, with the setting that a user would raise to get more.
type limit struct {
	bytes   int64
	setting string
}

const maxMemoryFlag = "--max-memory"

var noLimit = limit{math.MaxInt64, maxMemoryFlag}

// limitFor never gives more than the ulimits leave, since the Go runtime dies at those.
func limitFor(maxMemory int64) limit {
	if maxMemory == 0 {
		maxMemory = defaultMaxMemory()
	}
	return lower(limit{maxMemory, maxMemoryFlag}, processLimit())
}

func lower(a, b limit) limit {
	if b.bytes < a.bytes {
		return b
	}
	return a
}

var defaultMaxMemory = sync.OnceValue(func() int64 {
	allowed := uint64(math.MaxInt64)
	if total := memory.TotalMemory(); total > 0 {
		allowed = min(allowed, total)
	}
	if container, err := memlimit.FromCgroup(); err == nil && container > 0 {
		allowed = min(allowed, container)
	}
	return usablePart(int64(allowed))
})

// usablePart leaves a fifth for the runtime and for the least that must be in flight.
func usablePart(allowed int64) int64 { return allowed / 5 * 4 }
