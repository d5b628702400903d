package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/domscan/domscan/internal/input/walk"
)

const (
	progressDelay = time.Second
	progressTick  = 100 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

// A screen writes the rows, and keeps a progress bar on standard error out of their way.
type screen struct {
	rows   io.Writer
	shared bool // the rows go to the terminal too
	read   atomic.Int64
	stop   context.CancelFunc
	ended  sync.WaitGroup

	mu      sync.Mutex
	drawn   bool
	midLine bool // a row is half written
}

func (s *settings) newScreen(table *destination, paths []string) *screen {
	sc := &screen{rows: table, shared: isTerminal(table.file), stop: func() {}}
	canDraw := isTerminal(os.Stderr) && !isDumbTerminal()
	isTypedIn := paths[0] == "-" && isTerminal(os.Stdin)
	if s.quiet || !canDraw || isTypedIn {
		return sc
	}
	var ctx context.Context
	ctx, sc.stop = context.WithCancel(context.Background())
	filter := walk.Filter{Globs: s.options.Globs, Skip: s.options.Skip, Follow: s.options.Follow, GitIgnore: s.options.GitIgnore}
	sc.ended.Go(func() { sc.animate(ctx, func() int64 { return walk.TotalSize(ctx, paths, filter) }) })
	onSignal(func() { fmt.Fprint(os.Stderr, eraseLine) })
	return sc
}

func (sc *screen) advance(read int64) { sc.read.Store(read) }

// interject runs something that prints to the terminal.
func (sc *screen) interject(show func()) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	if sc.drawn {
		fmt.Fprint(os.Stderr, eraseLine)
		sc.drawn = false
	}
	show()
}

func (sc *screen) Write(p []byte) (n int, err error) {
	if !sc.shared || len(p) == 0 {
		return sc.rows.Write(p)
	}
	sc.interject(func() {
		sc.midLine = p[len(p)-1] != '\n'
		n, err = sc.rows.Write(p)
	})
	return n, err
}

func (sc *screen) close() {
	sc.stop()
	sc.ended.Wait()
	sc.interject(func() {})
}

func (sc *screen) animate(ctx context.Context, size func() int64) {
	started := time.Now()
	size = sync.OnceValue(size) // a second walk, so only for a scan that takes a while
	for wait := progressDelay; ; wait = progressTick {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		width, _, _ := term.GetSize(int(os.Stderr.Fd()))
		line := progressLine(sc.read.Load(), size(), time.Since(started), width)
		sc.mu.Lock()
		sc.drawn = !sc.midLine
		if sc.drawn {
			fmt.Fprint(os.Stderr, "\r"+line+"\x1b[K")
		}
		sc.mu.Unlock()
	}
}

// progressLine is narrower than width, since a line that wraps cannot be erased.
// total is not above 0 if it is unknown.
func progressLine(read, total int64, elapsed time.Duration, width int) string {
	const barWidth = 24
	speed := float64(read) / elapsed.Seconds()
	line := fmt.Sprintf("%s  %s/s", humanize.Bytes(uint64(read)), humanize.Bytes(uint64(speed)))
	if total > 0 && read > 0 {
		done := min(float64(read)/float64(total), 1)
		left := time.Duration(float64(elapsed) * (1 - done) / done).Round(time.Second)
		line = fmt.Sprintf("%3.0f%%  %s of %s  %s/s  %s left", 100*done, humanize.Bytes(uint64(read)), humanize.Bytes(uint64(total)), humanize.Bytes(uint64(speed)), left)
		if filled := int(done * barWidth); width == 0 || len(line)+barWidth+1 < width {
			return strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled) + " " + line
		}
	}
	if width > 0 {
		line = line[:min(len(line), width-1)]
	}
	return line
}
