package input

import (
	"fmt"
	"sync/atomic"
)

// freeExpansion is how much any input may expand to, whatever its size.
const freeExpansion = 1 << 30

// An expansion measures how far one stored input has expanded, to stop a decompression
// bomb.
type expansion struct {
	maxRatio int64
	// earlier, for an entry, waits for the usage of those before it. It is asked only past maxRatio.
	earlier func() usage

	stored   atomic.Int64
	expanded atomic.Int64
	refused  atomic.Bool
}

// add counts n expanded bytes, and returns a *failure if that is too many.
func (e *expansion) add(n int64) error {
	expanded := e.expanded.Add(n)
	stored := e.stored.Load()
	if e.earlier != nil && expanded/max(stored, 1) >= e.maxRatio {
		before := e.earlier()
		expanded += before.expanded
		stored += before.stored
	}
	if expanded <= freeExpansion || expanded/max(stored, 1) < e.maxRatio {
		return nil
	}
	refusedBefore := e.refused.Swap(true)
	cause := fmt.Errorf("it expands to more than %d times its size, as a decompression bomb would; raise --max-ratio to read it", e.maxRatio)
	return &failure{cause: cause, reported: refusedBefore}
}

func (e *expansion) usage() usage { return usage{stored: e.stored.Load(), expanded: e.expanded.Load()} }
