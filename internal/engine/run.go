package engine

import (
	"cmp"
	"context"
	"io"
	"iter"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/input/chunk"
)

// Inputs says what a scan reads.
type Inputs func(*input.Source) iter.Seq[input.Unit]

// Paths are files, folders and archives; "-" is standard input.
func Paths(paths []string) Inputs {
	return func(s *input.Source) iter.Seq[input.Unit] { return s.Paths(paths) }
}

// Stream is one reader, and the name of its rows.
func Stream(name string, r io.Reader) Inputs {
	return func(s *input.Source) iter.Seq[input.Unit] { return s.Reader(name, r) }
}

// A pipeline is one scan. Each chunk travels through it as a batch:
//
//	read    readers  cut the inputs into chunks, several files at once; scan small files
//	scan    workers  lex a chunk, copy out what may become a row, enter its keys
//	merge   one      takes batches in source order, and numbers their lines
//	render  workers  build and encode the rows that proved to be first
//	emit    caller   hands them over, in order
//
// The two serial stages only add up a few numbers for each batch, and write. The merge
// also reserves the memory for what the scan keeps; the stages before it only borrow, and wait.
type pipeline struct {
	ctx       context.Context
	plan      *Plan
	sink      Sink
	memory    *budget.Budget
	sizes     sizes
	source    *input.Source
	pace      *chunk.Pace
	table     *dedupe.Table
	collector collector
	queue     *queue

	sources    sourceNumbers
	seenFields atomic.Uint64 // the fields.Slots that some chunk has had

	toScan, toRender, toEmit chan *batch
	spareBatches             sync.Pool
}

// Run scans the inputs. A failed input is in the Summary; the error is for what ends the whole scan.
func Run(ctx context.Context, plan *Plan, inputs Inputs, sink Sink) (Summary, error) {
	scanCtx, stop := context.WithCancel(ctx)
	defer stop()
	p := newPipeline(scanCtx, plan, sink)
	defer p.table.Close()

	merger := newMerger(p)
	stages := p.start(inputs, &merger)
	finish := sync.OnceValue(func() error {
		stop()
		for range p.toEmit { //nolint:revive // draining lets the merge end
		}
		return stages.Wait()
	})
	defer finish() //nolint:errcheck // this call is for a sink that panics

	summary, emitErr := p.emit()
	stageErr := finish()
	return merger.complete(summary, cmp.Or(emitErr, stageErr, ctx.Err()))
}

func newPipeline(ctx context.Context, plan *Plan, sink Sink) *pipeline {
	memory := plan.Memory.Clone()
	sizes := sizesFor(plan, memory.Limit())
	config := plan.Input
	config.Memory = memory
	config.Jobs = sizes.jobs
	config.Chunks.Size = sizes.chunk
	config.Chunks.Pace = &chunk.Pace{}
	table := newTable(plan)
	window := 2*config.Jobs + 2
	source := input.New(ctx, config)
	return &pipeline{
		ctx: ctx, plan: plan, sink: sink, memory: memory, sizes: sizes,
		source: source, pace: config.Chunks.Pace, table: table, collector: newCollector(plan, memory, table),
		queue:  newQueue(ctx, memory, source.Cores(), window),
		toScan: make(chan *batch, 1), toRender: make(chan *batch, window), toEmit: make(chan *batch, window),
	}
}

// start starts every stage but the last.
func (p *pipeline) start(inputs Inputs, merger *merger) *errgroup.Group {
	var stages errgroup.Group
	stages.Go(func() error {
		defer close(p.toScan)
		p.read(inputs(p.source))
		return nil
	})
	for range p.sizes.jobs {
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
	return &stages
}

// work scans and renders batches until there are no more.
func (p *pipeline) work() {
	w := sync.OnceValue(func() *worker { return newWorker(p) }) // on demand: a small scan needs few
	cores := p.source.Cores()
	toScan, toRender := p.toScan, p.toRender
	for toScan != nil || toRender != nil {
		b, from := receive(toRender, toScan) // rendering first, because it frees memory and gets rows out
		switch {
		case b == nil && from == toRender:
			toRender = nil
		case b == nil:
			toScan = nil
		case from == toRender:
			cores.Enter()
			p.renderAhead(b, w().builder)
			cores.Leave()
			b.ready.Done()
		default:
			w().scan(b)
			cores.Leave()
			p.queue.scanned(b)
			b.ready.Done()
		}
	}
}

// receive takes a batch from either channel, but from the first if both have one. The batch is nil if that channel is closed.
func receive(first, second chan *batch) (b *batch, from chan *batch) {
	select {
	case b := <-first:
		return b, first
	default:
	}
	select {
	case b := <-first:
		return b, first
	case b := <-second:
		return b, second
	}
}
