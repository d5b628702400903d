package input

import (
	"fmt"
	"math"
	"sync/atomic"
)

// freeExpansion is how much any input may expand to, whatever its size.
const freeExpansion = 1 << 30

// An expansion measures how far one stored input has expanded, to stop a decompression
// bomb.
type expansion struct {
	maxRatio int64
	// fileSize, if known, counts in place of less that was read: decoders on other cores read ahead by chance.
	fileSize int64
	// earlier, for an entry, waits for the usage of those before it. It is asked only past maxRatio.
	earlier func() usage

	stored   atomic.Int64
	expanded atomic.Int64
	refused  atomic.Bool
}

// add counts n expanded bytes. If they are too many, it returns how many of them are not, and a *failure.
func (e *expansion) add(n int64) (allowed int64, refusal error) {
	expanded := e.expanded.Add(n)
	stored := max(e.stored.Load(), e.fileSize)
	limit := e.limitFor(stored)
	if expanded > limit {
		var before usage
		if e.earlier != nil {
			before = e.earlier()
		}
		sharedLimit := max(e.limitFor(stored+before.stored), freeExpansion)
		limit = max(limit, sharedLimit-before.expanded)
	}
	excess := expanded - limit
	if excess <= 0 {
		return n, nil
	}
	refusedBefore := e.refused.Swap(true)
	cause := fmt.Errorf("it expands to more than %d times its size, as a decompression bomb would; raise --max-ratio to read it", e.maxRatio)
	return max(n-excess, 0), &failure{cause: cause, reported: refusedBefore}
}

func (e *expansion) limitFor(stored int64) int64 {
	if stored > math.MaxInt64/e.maxRatio {
		return math.MaxInt64
	}
	return stored * e.maxRatio
}

func (e *expansion) usage() usage { return usage{stored: e.stored.Load(), expanded: e.expanded.Load()} }
