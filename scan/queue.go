package scan

import (
	"context"
	"sync"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/rows"
)

// How much the batches that wait for their turn may hold. Decoding is worth
// running far ahead for; plain files only need the next few to be open.
const (
	decodedAhead = 256 << 20
	plainAhead   = 8 << 20
	batchSize    = 1 << 10 // what an empty batch is counted as
)

// A queue puts batches back in source order. Each unit of input has a lane. The
// first lane is merged as it comes; the others run ahead while memory allows.
type queue struct {
	ctx    context.Context
	memory *budget.Budget
	window int // the batches that a lane may have waiting in any case

	mu      sync.Mutex
	changed sync.Cond
	lanes   []*lane
	started uint32
	held    int64
	closed  bool
}

type lane struct {
	queue   *queue
	last    dedupe.Position // the lane's number, then the batch's
	batches []*batch
	ended   bool
}

func newQueue(ctx context.Context, memory *budget.Budget, window int) *queue {
	q := &queue{ctx: ctx, memory: memory, window: window}
	q.changed.L = &q.mu
	return q
}

// update changes the queue and wakes whoever waits for a change.
func (q *queue) update(change func()) {
	q.mu.Lock()
	change()
	q.mu.Unlock()
	q.changed.Broadcast()
}

func (q *queue) addLane() *lane {
	l := &lane{queue: q}
	q.update(func() {
		q.started++
		l.last, q.lanes = dedupe.Position(q.started)<<32, append(q.lanes, l)
	})
	return l
}

func (q *queue) close() { q.update(func() { q.closed = true }) }

func (l *lane) end() { l.queue.update(func() { l.ended = true }) }

// await waits, with the lock held, until ready holds. It reports false if the scan was stopped.
func (q *queue) await(ready func() bool) bool {
	for q.ctx.Err() == nil {
		if ready() {
			return true
		}
		q.changed.Wait()
	}
	return false
}

// push adds a batch once there is room, and gives it its position.
func (l *lane) push(b *batch) (ok bool) {
	q := l.queue
	q.update(func() {
		if ok = q.await(func() bool { return l.hasRoom(b.chunk.Decoded) }); ok {
			l.last++
			b.place, l.batches = &rows.Place{At: l.last, Offset: b.chunk.Offset}, append(l.batches, b)
			q.charge(b, batchSize)
		}
	})
	return ok
}

func (l *lane) hasRoom(decoded bool) bool {
	q := l.queue
	switch {
	case l == q.lanes[0]:
		return len(l.batches) < q.window
	case decoded:
		return q.held < decodedAhead && q.memory.Spare()
	}
	return len(l.batches) < q.window && q.held < plainAhead && q.memory.Spare()
}

func (l *lane) AwaitTurn() {
	l.queue.update(func() { l.queue.await(func() bool { return l == l.queue.lanes[0] }) })
}

func (q *queue) charge(b *batch, bytes int64) {
	b.held, q.held = b.held+bytes, q.held+bytes
	q.memory.Charge(bytes)
}

// scanned notes what a batch holds now that it has its findings.
func (q *queue) scanned(b *batch) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.charge(b, b.size())
}

// next returns the next batch in source order once it is scanned, or nil at the end.
func (q *queue) next() (b *batch) {
	q.update(func() {
		q.await(func() bool {
			for len(q.lanes) > 0 && q.lanes[0].ended && len(q.lanes[0].batches) == 0 {
				q.lanes[0], q.lanes = nil, q.lanes[1:]
				q.changed.Broadcast()
			}
			if len(q.lanes) > 0 && len(q.lanes[0].batches) > 0 {
				first := q.lanes[0]
				b, first.batches[0], first.batches = first.batches[0], nil, first.batches[1:]
			}
			return b != nil || q.closed && len(q.lanes) == 0
		})
	})
	if b != nil {
		b.ready.Wait()
		q.update(func() { q.charge(b, -b.held) })
	}
	return b
}

// wake makes those who wait see that the scan was stopped.
func (q *queue) wake() { q.update(func() {}) }
