package engine

import (
	"iter"
	"sync"

	"github.com/domscan/domscan/internal/input"
)

// read gives each unit a lane of the queue, and reads as many at once as there are workers.
func (p *pipeline) read(units iter.Seq[input.Unit]) {
	defer p.queue.close()
	next, stop := iter.Pull(units)
	defer stop()
	var taking sync.Mutex
	take := func() (input.Unit, *lane) {
		taking.Lock()
		defer taking.Unlock()
		if p.ctx.Err() == nil {
			if unit, ok := next(); ok {
				return unit, p.queue.addLane()
			}
		}
		return nil, nil
	}
	var readers sync.WaitGroup
	for range p.plan.Input.Jobs {
		readers.Go(func() {
			for unit, lane := take(); unit != nil; unit, lane = take() {
				unit(laneSink{p, lane})
				p.queue.endLane(lane)
			}
		})
	}
	readers.Wait()
}

// A laneSink takes one unit's chunks.
type laneSink struct {
	pipeline *pipeline
	lane     *lane
}

func (s laneSink) Put(chunk input.Chunk) bool {
	p := s.pipeline
	b := p.newBatch()
	b.chunk = chunk
	b.ready.Add(1)
	if !p.queue.push(s.lane, b) {
		b.chunk.Release()
		return false
	}
	p.toScan <- b
	return true
}

func (s laneSink) AwaitTurn() { s.pipeline.queue.awaitTurn(s.lane) }
