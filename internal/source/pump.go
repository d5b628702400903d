package source

import (
	"context"
	"io"
	"sync"
	"time"
)

// idleDelay is the longest that text from a slow input waits for more.
const idleDelay = 50 * time.Millisecond

// A pump reads from something that may block, in a goroutine of its own, so that
// the scan can print what it has meanwhile, and can stop without waiting.
type pump struct {
	ctx      context.Context
	cancel   context.CancelFunc
	blocks   chan pumped
	current  pumped
	ended    chan struct{}
	onIdle   func() // called from Read
	lastIdle time.Time
}

type pumped struct {
	data  []byte
	block *[readAhead]byte
	err   error
}

var pumpBlocks = sync.Pool{New: func() any { return new([readAhead]byte) }}

func startPump(ctx context.Context, r io.Reader) *pump {
	p := &pump{blocks: make(chan pumped, 8), ended: make(chan struct{}), lastIdle: time.Now()}
	p.ctx, p.cancel = context.WithCancel(ctx)
	go func() {
		defer close(p.ended)
		for err := error(nil); err == nil && p.ctx.Err() == nil; {
			block, _ := pumpBlocks.Get().(*[readAhead]byte)
			var n int
			n, err = r.Read(block[:])
			select {
			case p.blocks <- pumped{block[:n], block, err}:
			case <-p.ctx.Done():
			}
		}
	}()
	return p
}

func (p *pump) Read(out []byte) (int, error) {
	for len(p.current.data) == 0 {
		if p.current.err != nil {
			return 0, p.current.err
		}
		if p.current.block != nil {
			pumpBlocks.Put(p.current.block)
		}
		p.current = p.receive()
	}
	n := copy(out, p.current.data)
	p.current.data = p.current.data[n:]
	return n, nil
}

func (p *pump) receive() pumped {
	if len(p.blocks) > 0 {
		return <-p.blocks
	}
	idle := time.NewTimer(idleDelay - time.Since(p.lastIdle))
	defer idle.Stop()
	for {
		select {
		case next := <-p.blocks:
			return next
		case <-p.ctx.Done():
			return pumped{err: p.ctx.Err()}
		case p.lastIdle = <-idle.C:
			if p.onIdle != nil {
				p.onIdle()
			}
		}
	}
}

// stop does not wait: a read that cannot be interrupted ends the goroutine when it returns.
func (p *pump) stop() { p.cancel() }

func (p *pump) wait() { <-p.ended }
