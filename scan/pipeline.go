package scan

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/source"
)

// A pipeline is one scan. Each chunk travels through it as a batch:
//
//	read    readers  cut the inputs into chunks, several files at once
//	scan    workers  lex a chunk, copy out what may become a row, enter its keys
//	merge   one      takes batches in source order, and numbers their lines
//	render  workers  build and format the rows that proved to be first
//	emit    caller   hands them over, in order
//
// The two serial stages only add up a few numbers for each batch, and write.
type pipeline struct {
	*Scanner
	consumer
	ctx     context.Context
	memory  *budget.Budget
	inputs  *source.Source
	seen    *dedupe.Table
	queue   *queue
	counter counter

	toScan, toRender, toEmit chan *batch
	batches                  sync.Pool
}

// A consumer is where the rows go.
type consumer struct {
	wanted record.Columns
	shown  statusSet
	render func(*batch, *record.Row) // called by many workers at once
	emit   func(*batch) error
}

func (s *Scanner) run(ctx context.Context, units func(*source.Source) iter.Seq[source.Unit], c consumer) (Summary, error) {
	scanCtx, stop := context.WithCancel(ctx)
	defer stop()
	p := s.newPipeline(scanCtx, c)
	defer p.seen.Close()
	context.AfterFunc(scanCtx, p.queue.wake)

	var stages errgroup.Group
	merger := &merger{pipeline: p}
	stages.Go(func() error {
		defer close(p.toScan)
		p.read(units(p.inputs))
		return nil
	})
	for range s.source.Jobs {
		stages.Go(func() error {
			p.work()
			return nil
		})
	}
	stages.Go(func() error {
		defer close(p.toEmit)
		defer close(p.toRender)
		return merger.run()
	})

	var totals tally
	var emitErr, stageErr error
	func() {
		defer func() { // also if the consumer panics
			stop()
			for range p.toEmit { //nolint:revive // draining lets the merge end
			}
			stageErr = stages.Wait()
		}()
		emitErr = p.emitAll(&totals)
	}()
	summary, err := totals.summary(merger), cmp.Or(emitErr, stageErr, ctx.Err())
	if err == nil && s.rules.Gated() && summary.Bytes == 0 && len(summary.Errors) == 0 {
		err = ErrNothingScanned
	}
	return summary, err
}

func (p *pipeline) emitAll(totals *tally) error {
	for b := range p.toEmit {
		if b.ready.Wait(); p.ctx.Err() != nil {
			return p.ctx.Err()
		}
		totals.add(b)
		if err := p.emit(b); err != nil {
			return err
		}
		p.recycle(b)
	}
	return nil
}

func (s *Scanner) newPipeline(ctx context.Context, c consumer) *pipeline {
	window := 2*s.source.Jobs + 2
	p := &pipeline{
		Scanner: s, consumer: c, ctx: ctx, memory: budget.New(s.maxMemory),
		toScan: make(chan *batch, 1), toRender: make(chan *batch, window), toEmit: make(chan *batch, window),
	}
	config := s.source
	config.Memory = p.memory
	if config.ChunkSize == 0 && (s.all || c.wanted.Has(record.Line)) {
		config.ChunkSize = 256 << 10 // a chunk's rows can be far larger than the chunk
	}
	p.inputs, p.seen, p.queue = source.New(ctx, config), dedupe.New(p.memory, s.count), newQueue(ctx, p.memory, window)
	return p
}

// read gives each unit a lane of the queue, and reads as many at once as there are workers.
func (p *pipeline) read(units iter.Seq[source.Unit]) {
	defer p.queue.close()
	next, stop := iter.Pull(units)
	defer stop()
	var taking sync.Mutex
	take := func() (source.Unit, *lane) {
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
	for range p.source.Jobs {
		readers.Go(func() {
			for unit, lane := take(); unit != nil; unit, lane = take() {
				unit(laneSink{p, lane})
				lane.end()
			}
		})
	}
	readers.Wait()
}

type laneSink struct {
	*pipeline
	*lane
}

func (s laneSink) Put(chunk source.Chunk) bool {
	b := s.newBatch()
	b.chunk, b.read = chunk, s.inputs.BytesRead()
	b.ready.Add(1)
	if !s.push(b) {
		b.chunk.Release()
		return false
	}
	s.toScan <- b
	return true
}

// work does the workers' steps until there are no more.
func (p *pipeline) work() {
	w := sync.OnceValue(func() *worker { return newWorker(p) }) // on demand: a small scan needs few
	toScan, toRender := p.toScan, p.toRender
	do := func(step func(*worker, *batch), b *batch, from *chan *batch) {
		if b == nil { // it is closed
			*from = nil
			return
		}
		step(w(), b)
		b.ready.Done()
	}
	for toScan != nil || toRender != nil {
		select {
		case b := <-toRender: // first, because it frees memory and gets rows out
			do((*worker).render, b, &toRender)
			continue
		default:
		}
		select {
		case b := <-toRender:
			do((*worker).render, b, &toRender)
		case b := <-toScan:
			do((*worker).scan, b, &toScan)
		}
	}
}
