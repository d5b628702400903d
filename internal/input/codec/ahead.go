package codec

import (
	"context"
	"sync/atomic"
)

// spareTasks are launched beyond one for each job, so that a core that becomes free finds work.
const spareTasks = 2

// An aheadQueue decodes a reader's next blocks on other cores. It is only a shortcut: the
// reader decodes any block that the queue does not have, and so meets all damage itself.
//
// The reader never waits for a slot or for memory, and a task that has a slot waits for nothing.
// So files that are read at once cannot block each other.
type aheadQueue[Block any] struct {
	workers *Workers            // nil if there are none
	tasks   []*aheadTask[Block] // by position
	taken   *aheadTask[Block]   // its memory is borrowed while its text is read
}

// An aheadTask decodes the block that seems to start at a position.
type aheadTask[Block any] struct {
	position int64
	memory   int64
	decode   func(context.Context) (block Block, isSound bool)

	stop    func()      // nil until it is launched
	claimed atomic.Bool // by its goroutine, or by the reader if that came first
	done    chan struct{}
	block   Block
	isSound bool
}

func (w *Workers) isParallel() bool { return w != nil && w.jobs > 1 }

// add notes a block that lies after all the others, and needs that much memory.
func (q *aheadQueue[Block]) add(position, memory int64, decode func(context.Context) (Block, bool)) {
	q.tasks = append(q.tasks, &aheadTask[Block]{position: position, memory: memory, decode: decode})
}

// isFull reports whether there are as many tasks as may be launched.
func (q *aheadQueue[Block]) isFull() bool { return len(q.tasks) > q.workers.jobs+spareTasks }

// take returns the block at position if it was decoded ahead and is sound. It launches the next ones.
func (q *aheadQueue[Block]) take(position int64) (block Block, found bool) {
	q.freeTaken()
	for len(q.tasks) > 0 && q.tasks[0].position < position {
		q.pop().free() // a false start
	}
	if len(q.tasks) > 0 && q.tasks[0].position == position {
		q.taken = q.pop()
	}
	q.launch()
	if q.taken == nil || !q.taken.await() {
		q.freeTaken()
		return block, false
	}
	return q.taken.block, true
}

func (q *aheadQueue[Block]) pop() *aheadTask[Block] {
	task := q.tasks[0]
	q.tasks[0] = nil // for the garbage collector
	q.tasks = q.tasks[1:]
	return task
}

func (q *aheadQueue[Block]) launch() {
	if !q.workers.isParallel() {
		return
	}
	for _, task := range q.tasks[:min(len(q.tasks), q.workers.jobs+spareTasks)] {
		if task.stop == nil {
			task.launch(q.workers)
		}
	}
}

func (q *aheadQueue[Block]) freeTaken() {
	if q.taken != nil {
		q.taken.free()
	}
	q.taken = nil
}

func (q *aheadQueue[Block]) close() {
	q.freeTaken()
	for len(q.tasks) > 0 {
		q.pop().free()
	}
}

// launch does nothing if the memory cannot be spared now.
func (t *aheadTask[Block]) launch(workers *Workers) {
	release, err := workers.reserveSmall(t.memory)
	if err != nil {
		return
	}
	ctx, cancel := context.WithCancel(workers.ctx)
	t.done = make(chan struct{})
	t.stop = func() {
		cancel()
		<-t.done
		release()
	}
	go t.run(ctx, workers)
}

func (t *aheadTask[Block]) run(ctx context.Context, workers *Workers) {
	defer close(t.done)
	if !workers.acquireSlot(ctx) {
		return
	}
	defer workers.releaseSlot()
	if t.claim() {
		t.block, t.isSound = t.decode(ctx)
	}
}

func (t *aheadTask[Block]) claim() bool { return t.claimed.CompareAndSwap(false, true) }

// await reports whether the task has a sound block. It waits only if the decoding has begun.
func (t *aheadTask[Block]) await() bool {
	if t.claim() {
		return false
	}
	<-t.done
	return t.isSound
}

func (t *aheadTask[Block]) free() {
	if t.stop != nil {
		t.stop()
	}
}
