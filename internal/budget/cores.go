package budget

import (
	"context"
	"sync/atomic"
)

// Cores counts the work that wants a core, so that work which may be thrown away
// runs only on one that would be idle. It is safe for concurrent use.
type Cores struct {
	count int32
	busy  atomic.Int32
	freed chan struct{}
}

// NewCores returns so many idle Cores.
func NewCores(count int) *Cores { return &Cores{count: int32(count), freed: make(chan struct{}, 1)} }

// Count returns how many there are.
func (c *Cores) Count() int { return int(c.count) }

// Enter counts work that runs in any case, until Leave is called.
func (c *Cores) Enter() { c.busy.Add(1) }

// EnterIdle is Enter once a core is idle. It reports false if ctx was done first.
func (c *Cores) EnterIdle(ctx context.Context) bool {
	defer c.wakeIfIdle() // for whoever else waits
	for ctx.Err() == nil {
		busy := c.busy.Load()
		if busy >= c.count {
			select {
			case <-c.freed:
			case <-ctx.Done():
			}
		} else if c.busy.CompareAndSwap(busy, busy+1) {
			return true
		}
	}
	return false
}

// Leave ends what Enter or EnterIdle began.
func (c *Cores) Leave() {
	c.busy.Add(-1)
	c.wakeIfIdle()
}

func (c *Cores) wakeIfIdle() {
	if c.busy.Load() < c.count {
		select {
		case c.freed <- struct{}{}:
		default:
		}
	}
}
