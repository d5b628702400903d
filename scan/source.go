package scan

import (
	"context"
	"io"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/domscan/domscan/internal/engine"
)

// A source is what one scan reads.
type source struct {
	names []string
	run   func(context.Context, *engine.Plan, engine.Sink) (engine.Summary, error)
}

func pathsSource(paths []string) source {
	return source{names: paths, run: func(ctx context.Context, plan *engine.Plan, sink engine.Sink) (engine.Summary, error) {
		return engine.Run(ctx, plan, engine.Paths(paths), sink)
	}}
}

func readerSource(name string, r io.Reader) source {
	return source{names: []string{name}, run: func(ctx context.Context, plan *engine.Plan, sink engine.Sink) (engine.Summary, error) {
		if _, isFile := r.(*os.File); isFile { // unwrapped, so that it can be mapped
			return engine.Run(ctx, plan, engine.Stream(name, r), sink)
		}
		ctx, stopScan := context.WithCancel(ctx)
		defer stopScan()
		relay := &panicRelay{reader: r, stopScan: stopScan}
		summary, err := engine.Run(ctx, plan, engine.Stream(name, relay), sink)
		relay.resume()
		return summary, err
	}}
}

// A panicRelay carries a panic in the caller's Reader, which runs on a goroutine of the
// scan, to the caller's goroutine, where it can be recovered.
type panicRelay struct {
	reader   io.Reader
	stopScan func()
	unwound  atomic.Pointer[func()] // goes on with what ended a Read
}

func (p *panicRelay) Read(buffer []byte) (n int, err error) {
	hasReturned := false
	defer func() {
		if hasReturned {
			return
		}
		resume := runtime.Goexit // as a test's Fatal calls it
		if value := recover(); value != nil {
			resume = func() { panic(value) }
		}
		p.unwound.Store(&resume)
		p.stopScan()
		err = context.Canceled
	}()
	n, err = p.reader.Read(buffer)
	hasReturned = true
	return n, err
}

// resume does not return if a Read did not.
func (p *panicRelay) resume() {
	if resume := p.unwound.Load(); resume != nil {
		(*resume)()
	}
}
