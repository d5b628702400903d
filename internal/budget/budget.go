// Package budget keeps a scan's large allocations under one limit.
package budget

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"
)

// surelyAvailable spares a small scan the cost of finding the default limit.
const surelyAvailable = 16 << 20

// A Budget counts bytes in use. It is safe for concurrent use.
type Budget struct {
	limit int64
	used  atomic.Int64
}

// New returns a Budget of limit bytes; 0 means 80% of what the process may use.
func New(limit int64) *Budget { return &Budget{limit: limit} }

var defaultLimit = sync.OnceValue(func() int64 {
	allowed := min(processLimit(), math.MaxInt64)
	if total := memory.TotalMemory(); total > 0 {
		allowed = min(allowed, total)
	}
	if container, err := memlimit.FromCgroup(); err == nil && container > 0 {
		allowed = min(allowed, container)
	}
	return int64(allowed / 5 * 4)
})

// Limit returns the limit in bytes.
func (b *Budget) Limit() int64 {
	if b.limit > 0 {
		return b.limit
	}
	return defaultLimit()
}

// Fits reports whether n bytes are within one share-th of the limit.
func (b *Budget) Fits(n int64, share int) bool {
	if b.limit == 0 && n <= surelyAvailable {
		return true
	}
	return n <= b.Limit()/int64(share)
}

// Reserve takes n bytes for the named purpose, or returns an *Error.
func (b *Budget) Reserve(n int64, purpose string) error {
	used := b.used.Add(n)
	if !b.Fits(used, 1) {
		b.used.Add(-n)
		return &Error{purpose: purpose, limit: b.Limit()}
	}
	return nil
}

// Charge counts n bytes that are already in use.
func (b *Budget) Charge(n int64) { b.used.Add(n) }

// Release gives n bytes back.
func (b *Budget) Release(n int64) { b.used.Add(-n) }

// Spare reports whether there is room for work that is only done to save time.
func (b *Budget) Spare() bool { return b.Fits(b.used.Load(), 2) }

// An Error says that the limit was reached.
type Error struct {
	purpose string
	limit   int64
}

func (e *Error) Error() string {
	return fmt.Sprintf("not enough memory for %s within the limit of %s; raise --max-memory", e.purpose, humanize.IBytes(uint64(e.limit)))
}
