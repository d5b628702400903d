package engine

import (
	"context"
	"sync"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/dedupe"
)

// How much the batches that wait for their turn may hold. Decoding is worth
// running far ahead for; plain files only need the next few to be open.
const (
	decodedAhead = 256 << 20
	plainAhead   = 8 << 20
)

// A queue puts batches back in source order. Each unit of input has a lane. The
// first lane is merged as it comes; the others run ahead while memory allows.
type queue struct {
	ctx    context.Context
	memory *budget.Budget
	cores  *budget.Cores
	window int // the batches that a lane may have waiting, if memory allows

	mu           sync.Mutex
	changed      sync.Cond
	lanes        []*lane
	lanesStarted uint32
	held         int64 // by the batches that wait
	unemitted    int   // the batches that have left the queue and are still in flight
	closed       bool
}

const laneShift = 32

type lane struct {
	last    dedupe.Position // the lane's number in the upper half, and its last batch's in the lower
	batches []*batch
	ended   bool
}

func newQueue(ctx context.Context, memory *budget.Budget, cores *budget.Cores, window int) *queue {
	q := &queue{ctx: ctx, memory: memory, cores: cores, window: window}
	q.changed.L = &q.mu
	context.AfterFunc(ctx, func() { q.update(func() {}) }) // so that those who wait see it
	return q
}

// update changes the queue and wakes whoever waits for a change.
func (q *queue) update(change func()) {
	q.mu.Lock()
	change()
	q.mu.Unlock()
	q.changed.Broadcast()
}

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

// awaitInLane is await for a lane's reader. While it waits for earlier lanes, they may have its core.
func (q *queue) awaitInLane(l *lane, ready func() bool) bool {
	if q.ctx.Err() == nil && l != q.lanes[0] && !ready() {
		q.cores.Leave()
		defer q.cores.Enter()
	}
	return q.await(ready)
}

func (q *queue) addLane() *lane {
	l := &lane{}
	q.update(func() {
		q.lanesStarted++
		l.last = dedupe.Position(q.lanesStarted) << laneShift
		q.lanes = append(q.lanes, l)
	})
	return l
}

func (q *queue) endLane(l *lane) { q.update(func() { l.ended = true }) }

// close says that no lane will be added.
func (q *queue) close() { q.update(func() { q.closed = true }) }

// nextPosition is only for the lane's reader.
func (l *lane) nextPosition() dedupe.Position {
	l.last++
	return l.last
}

// push adds batches to a lane once there is room. It reports false if the scan was stopped.
func (q *queue) push(l *lane, batches ...*batch) (pushed bool) {
	q.update(func() {
		pushed = q.awaitInLane(l, func() bool { return q.hasRoom(l, batches[0].chunk.Decoded) })
		if pushed {
			l.batches = append(l.batches, batches...)
			for _, b := range batches {
				q.setHeld(b, b.size())
			}
		}
	})
	return pushed
}

func (q *queue) hasRoom(l *lane, isDecoded bool) bool {
	switch {
	case l == q.lanes[0]:
		// However little memory there is, one batch may be scanned while another is written.
		isNeeded := len(l.batches) == 0 && q.unemitted <= 1
		return isNeeded || len(l.batches) < q.window && q.memory.HasRoom()
	case isDecoded:
		return q.held < decodedAhead && q.memory.CanSpare(0)
	}
	return len(l.batches) < q.window && q.held < plainAhead && q.memory.CanSpare(0)
}

// awaitTurn returns once a lane is the first, and all that came before has been emitted.
func (q *queue) awaitTurn(l *lane) {
	hasTurn := func() bool { return l == q.lanes[0] && len(l.batches) == 0 && q.unemitted == 0 }
	q.update(func() { q.awaitInLane(l, hasTurn) })
}

// borrow takes memory for a lane's reader, once that can be spared or the lane is the first.
func (q *queue) borrow(l *lane, bytes int64) {
	q.update(func() {
		q.awaitInLane(l, func() bool { return l == q.lanes[0] || q.memory.CanSpare(bytes) })
		q.memory.Borrow(bytes)
	})
}

// awaitRoomToEmit is for a batch that did not come through the queue.
func (q *queue) awaitRoomToEmit() {
	q.update(func() {
		q.await(func() bool { return q.unemitted <= 1 || q.memory.HasRoom() })
		q.unemitted++
	})
}

// emitted says that a batch is no longer in flight.
func (q *queue) emitted() { q.update(func() { q.unemitted-- }) }

func (q *queue) setHeld(b *batch, bytes int64) {
	q.held += bytes - b.queued
	b.queued = bytes
}

// scanned notes what a queued batch holds now that it has its findings.
func (q *queue) scanned(b *batch) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if b.queued > 0 { // or else the merge has taken it already
		q.setHeld(b, b.size())
	}
}

// next returns the next batch in source order once it is scanned, or nil at the end.
func (q *queue) next() (b *batch) {
	q.update(func() {
		q.await(func() bool {
			b = q.takeFirst()
			isDrained := q.closed && len(q.lanes) == 0
			return b != nil || isDrained
		})
		if b != nil {
			q.setHeld(b, 0)
			q.unemitted++
		}
	})
	if b != nil {
		b.ready.Wait()
	}
	return b
}

// takeFirst drops the lanes that are done, and takes a batch from the first of the rest, if it has one.
func (q *queue) takeFirst() *batch {
	for len(q.lanes) > 0 {
		first := q.lanes[0]
		if len(first.batches) > 0 {
			return shift(&first.batches)
		}
		if !first.ended {
			break
		}
		shift(&q.lanes)
		q.changed.Broadcast()
	}
	return nil
}

// shift takes off a list's first element, and leaves no reference to it.
func shift[T batch | lane](list *[]*T) *T {
	first := (*list)[0]
	(*list)[0] = nil
	*list = (*list)[1:]
	return first
}
