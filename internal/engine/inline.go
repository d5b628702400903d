package engine

import (
	"cmp"
	"context"
	"io"
	"math"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/input"
)

// An Inline runs the stages of a pipeline one after another, on its caller's goroutine. It keeps
// its buffers from scan to scan, so that a short text costs microseconds. It is not safe for concurrent use.
type Inline struct {
	pipeline *pipeline
	worker   *worker
	merger   merger
	emitter  emitter
	// Each scan takes a lower lane than the last. A position that the verdict cache
	// kept from an earlier scan is then higher than any of this one, so it hides no row.
	lane     uint32
	position dedupe.Position
	err      error
}

// NewInline returns an Inline whose scans all give their rows to one sink.
func NewInline(plan *Plan, sink Sink) *Inline {
	serial := *plan
	serial.Input.Jobs = 1
	p := newPipeline(context.Background(), &serial, sink)
	return &Inline{pipeline: p, worker: newWorker(p), lane: math.MaxUint32}
}

// Run is the package's Run for one reader, which must never block. Call Reset or Close after it.
func (in *Inline) Run(name string, r io.Reader) (Summary, error) {
	p := in.pipeline
	in.merger = newMerger(p)
	in.emitter = emitter{pipeline: p, builder: in.worker.builder}
	in.position = dedupe.Position(in.lane) << laneShift

	p.source.ReadNow(name, r, (*inlineSink)(in))
	if in.err == nil {
		in.emitHeldRows()
	}
	return in.merger.complete(in.emitter.summary, in.err)
}

// Reset prepares for another scan. If it reports false, the Inline has grown too large to be worth keeping.
func (in *Inline) Reset() bool {
	p := in.pipeline
	in.lane--
	if in.lane == 0 || in.err != nil || !p.table.Clear(&in.worker.sifter.keys) {
		return false
	}
	p.memory.ResetTo(p.plan.Memory)
	p.seenFields.Store(0)
	p.collector = newCollector(p.plan, p.memory, p.table)
	return true
}

// Close frees the memory of an Inline that is not used again. One that was Reset has none to free.
func (in *Inline) Close() { in.pipeline.table.Close() }

func (in *Inline) emitHeldRows() {
	for ranked := range in.pipeline.collector.heldRows() {
		b := in.pipeline.newBatch()
		b.ranked = ranked
		in.err = in.emit(b)
		if in.err != nil {
			return
		}
	}
}

func (in *Inline) emit(b *batch) error {
	b.reserved = in.pipeline.memory.Reserved()
	return in.emitter.take(b)
}

// An inlineSink is the input.Sink of an Inline.
type inlineSink Inline

func (s *inlineSink) Put(chunk input.Chunk) bool {
	in := (*Inline)(s)
	b := in.pipeline.newBatch()
	b.chunk = chunk
	in.position++
	b.position = in.position
	in.worker.scan(b)
	isMerged, err := in.merger.merge(b)
	if isMerged {
		err = cmp.Or(in.emit(b), err)
	}
	in.err = err
	return err == nil
}

// AwaitTurn has nothing to wait for.
func (*inlineSink) AwaitTurn() {}

func (s *inlineSink) Borrow(bytes int64) { s.pipeline.memory.Borrow(bytes) }
