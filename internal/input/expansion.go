package input

import (
	"fmt"
	"sync/atomic"
)

// freeExpansion is how much any input may expand to, whatever its size.
const freeExpansion = 1 << 30

// An expansion measures how far one stored input has expanded, to stop a decompression
// bomb. The units of one archive share it.
type expansion struct {
	maxRatio int64
	// fileSize, if known, caps stored: members can share their bytes, which are then read twice.
	fileSize int64

	stored   atomic.Int64
	expanded atomic.Int64
	refused  atomic.Bool
}

// add counts n expanded bytes, and returns a *failure if that is too many.
func (e *expansion) add(n int64) error {
	expanded := e.expanded.Add(n)
	stored := e.stored.Load()
	if e.fileSize > 0 {
		stored = min(stored, e.fileSize)
	}
	if expanded <= freeExpansion || expanded/max(stored, 1) < e.maxRatio {
		return nil
	}
	refusedBefore := e.refused.Swap(true)
	cause := fmt.Errorf("it expands to more than %d times its size, as a decompression bomb would; raise --max-ratio to read it", e.maxRatio)
	return &failure{cause: cause, reported: refusedBefore}
}
