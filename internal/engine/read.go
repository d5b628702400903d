package engine

import (
	"iter"
	"sync"

	"github.com/domscan/domscan/internal/input"
)

// unitsAhead is how far the walk may run ahead of the readers, for each of them.
const unitsAhead = 4

// read gives each unit a lane of the queue, and reads as many at once as the source allows.
func (p *pipeline) read(units iter.Seq[input.Unit]) {
	defer p.queue.close()
	jobs := p.source.Readers()
	walked := make(chan input.Unit, unitsAhead*jobs)
	var taking sync.Mutex // so that the lanes are in the order of the units
	take := func() (input.Unit, *lane) {
		taking.Lock()
		defer taking.Unlock()
		if unit, ok := <-walked; ok {
			return unit, p.queue.addLane()
		}
		return nil, nil
	}
	var readers sync.WaitGroup
	for range jobs {
		readers.Go(func() {
			r := &reader{pipeline: p}
			for unit, lane := take(); unit != nil; unit, lane = take() {
				r.read(unit, lane)
			}
		})
	}
	for unit := range units {
		walked <- unit // after a stop too, since each must be called
		if p.ctx.Err() != nil {
			break
		}
	}
	close(walked)
	readers.Wait()
}

// A reader is the input.Sink of one unit at a time.
type reader struct {
	pipeline *pipeline
	lane     *lane
	// It scans small texts itself, and queues them together.
	worker      *worker // made on demand
	scanned     []*batch
	scannedSize int64
}

// mostScanned bounds the batches that a reader holds, where chunks are tiny.
const mostScanned = 64

func (r *reader) read(unit input.Unit, l *lane) {
	r.lane = l
	cores := r.pipeline.source.Cores()
	cores.Enter()
	defer cores.Leave()
	unit(r)
	r.queueScanned()
	r.pipeline.queue.endLane(l)
}

func (r *reader) Put(chunk input.Chunk) bool {
	p := r.pipeline
	b := p.newBatch()
	b.chunk = chunk
	b.position = r.lane.nextPosition()
	if chunk.Small {
		return r.scan(b)
	}
	b.ready.Add(1)
	if !r.queueScanned() || !p.queue.push(r.lane, b) {
		b.chunk.Release()
		return false
	}
	p.source.Cores().Enter() // until it is scanned
	p.toScan <- b
	return true
}

func (r *reader) scan(b *batch) (more bool) {
	if r.worker == nil {
		r.worker = newWorker(r.pipeline)
	}
	r.worker.scan(b)
	r.scanned = append(r.scanned, b)
	r.scannedSize += b.borrowed
	if len(r.scanned) == mostScanned || r.scannedSize > int64(r.pipeline.sizes.batch) {
		return r.queueScanned()
	}
	return r.pipeline.ctx.Err() == nil
}

func (r *reader) queueScanned() (more bool) {
	more = len(r.scanned) == 0 || r.pipeline.queue.push(r.lane, r.scanned...)
	clear(r.scanned)
	r.scanned = r.scanned[:0]
	r.scannedSize = 0
	return more
}

func (r *reader) AwaitTurn() {
	r.queueScanned()
	r.pipeline.queue.awaitTurn(r.lane)
}

func (r *reader) Borrow(bytes int64) { r.pipeline.queue.borrow(r.lane, bytes) }
