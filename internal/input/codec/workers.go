package codec

import (
	"context"
	"errors"
	"runtime"

	"github.com/domscan/domscan/internal/budget"
)

// Workers are the cores and the memory that all the decoders of one scan share.
type Workers struct {
	ctx    context.Context
	jobs   int
	memory *budget.Budget
	cores  *budget.Cores
	slots  chan struct{} // holds a token for each segment that is decoded ahead of its turn
}

// NewWorkers returns Workers that decode up to jobs segments at once, until ctx is done.
func NewWorkers(ctx context.Context, jobs int, memory *budget.Budget) *Workers {
	cores := budget.NewCores(min(jobs, runtime.GOMAXPROCS(0)))
	return &Workers{ctx: ctx, jobs: jobs, memory: memory, cores: cores, slots: make(chan struct{}, jobs)}
}

// Cores returns those that the scan may use. All of its work must be counted in them.
func (w *Workers) Cores() *budget.Cores { return w.cores }

// IsSmallWindow reports whether a window is borrowed, and so never refused. The jobs have no
// say in that, or they would decide which scans fit.
func (w *Workers) IsSmallWindow(size int64) bool {
	const windowsPerLimit = 16
	return size <= w.memory.Limit()/windowsPerLimit
}

// Reserve is a ReserveFunc that fails with a *budget.Error.
func (w *Workers) Reserve(size int64) (release func(), err error) {
	if err := w.memory.Reserve(size, "a decoder's window"); err != nil {
		return nil, err
	}
	return func() { w.memory.Release(size) }, nil
}

// errLargeWindow leaves a member to the serial decoder.
var errLargeWindow = errors.New("the window is too large for speculative decoding")

// reserveSmall is the ReserveFunc of work that may be thrown away.
func (w *Workers) reserveSmall(size int64) (release func(), err error) {
	if !w.IsSmallWindow(size) || !w.memory.CanSpare(size) {
		return nil, errLargeWindow
	}
	w.memory.Borrow(size)
	return func() { w.memory.Return(size) }, nil
}

// acquireSlot reports false if ctx was done first.
func (w *Workers) acquireSlot(ctx context.Context) bool {
	select {
	case w.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (w *Workers) releaseSlot() { <-w.slots }
