package stream

import (
	"context"
	"io"
	"sync"
	"time"
)

const (
	// idleDelay is the longest that text from a slow input waits for more.
	idleDelay = 50 * time.Millisecond
	// queuedReads is how far the goroutine may run ahead of its consumer.
	queuedReads = 8
)

// An AsyncReader reads from something that may block, such as a pipe, in a goroutine
// of its own. Its consumer can so act while the input is idle, and stop without waiting.
type AsyncReader struct {
	// OnIdle, if set, is called from within Read when the input keeps it waiting.
	OnIdle func()

	ctx      context.Context
	cancel   context.CancelFunc
	results  chan readResult
	current  readResult
	ended    chan struct{}
	lastIdle time.Time
}

type readResult struct {
	block  *[BufferSize]byte
	unread []byte // of block
	err    error
}

var asyncBlocks = sync.Pool{New: func() any { return new([BufferSize]byte) }}

// NewAsyncReader starts to read r, until it ends, ctx is done or Stop is called.
func NewAsyncReader(ctx context.Context, r io.Reader) *AsyncReader {
	ctx, cancel := context.WithCancel(ctx)
	a := &AsyncReader{
		ctx:      ctx,
		cancel:   cancel,
		results:  make(chan readResult, queuedReads),
		ended:    make(chan struct{}),
		lastIdle: time.Now(),
	}
	go a.readAhead(r)
	return a
}

func (a *AsyncReader) readAhead(r io.Reader) {
	defer close(a.ended)
	for a.ctx.Err() == nil {
		block, _ := asyncBlocks.Get().(*[BufferSize]byte)
		n, err := r.Read(block[:])
		select {
		case a.results <- readResult{block: block, unread: block[:n], err: err}:
		case <-a.ctx.Done():
		}
		if err != nil {
			return
		}
	}
}

func (a *AsyncReader) Read(p []byte) (int, error) {
	for len(a.current.unread) == 0 {
		if a.current.err != nil {
			return 0, a.current.err
		}
		if a.current.block != nil {
			asyncBlocks.Put(a.current.block)
		}
		a.current = a.receive()
	}
	n := copy(p, a.current.unread)
	a.current.unread = a.current.unread[n:]
	return n, nil
}

// IsIdle reports whether Read would have to wait.
func (a *AsyncReader) IsIdle() bool {
	return len(a.current.unread) == 0 && a.current.err == nil && len(a.results) == 0
}

func (a *AsyncReader) receive() readResult {
	if len(a.results) > 0 {
		return <-a.results
	}
	// The delay runs from the last idle call, so that a steady trickle cannot put it off.
	idle := time.NewTimer(idleDelay - time.Since(a.lastIdle))
	defer idle.Stop()
	for {
		select {
		case result := <-a.results:
			return result
		case <-a.ctx.Done():
			return readResult{err: a.ctx.Err()}
		case now := <-idle.C:
			a.lastIdle = now
			if a.OnIdle != nil {
				a.OnIdle()
			}
		}
	}
}

// Stop does not wait: a read that cannot be interrupted ends the goroutine when it returns.
func (a *AsyncReader) Stop() { a.cancel() }

// Wait returns once the goroutine has ended.
func (a *AsyncReader) Wait() { <-a.ended }
