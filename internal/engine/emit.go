package engine

import (
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// renderStep is how many rows are rendered between two looks at their size.
const renderStep = 16

// renderAhead renders a batch on a worker. If its rows outgrow a batch's size, the rest wait for emit.
func (p *pipeline) renderAhead(b *batch, builder *rows.Builder) {
	for b.isUnfinished() && b.output.Size() <= p.sizes.batch {
		p.renderStep(b, builder)
	}
	p.borrowFor(b)
}

func (p *pipeline) renderStep(b *batch, builder *rows.Builder) {
	end := min(b.rendered+renderStep, b.toRender())
	p.collector.render(b, b.rendered, end, builder)
	b.rendered = end
}

// An emitter hands the batches to the sink, and sums up those that it took.
type emitter struct {
	pipeline *pipeline
	builder  *rows.Builder // made on demand: few scans need it
	summary  Summary
	sinkSize int64 // as it was last counted
}

func (p *pipeline) emit() (Summary, error) {
	e := &emitter{pipeline: p}
	for b := range p.toEmit {
		b.ready.Wait()
		if err := p.ctx.Err(); err != nil {
			return e.summary, err
		}
		if err := e.take(b); err != nil {
			return e.summary, err
		}
		p.queue.emitted()
	}
	return e.summary, nil
}

// take is the last that is done with a batch.
func (e *emitter) take(b *batch) error {
	err := e.emit(b)
	e.summary.add(b)
	if err == nil {
		e.pipeline.recycle(b)
	}
	return err
}

// emit passes on what a worker has rendered, and then renders any rest a step at a time.
func (e *emitter) emit(b *batch) error {
	p := e.pipeline
	for b.isUnfinished() {
		if err := e.pass(b, Progress{BytesRead: b.progress.BytesRead}); err != nil {
			return err
		}
		if err := p.ctx.Err(); err != nil {
			return err
		}
		if e.builder == nil {
			e.builder = rows.NewBuilder(&p.plan.Rules, p.plan.Schema)
		}
		p.renderStep(b, e.builder)
	}
	return e.pass(b, b.progress)
}

// pass empties a batch's output into the sink. What the sink keeps of it must fit beside what the
// scan had kept when the batch was merged. It is only borrowed, since the merge may be far ahead by now.
func (e *emitter) pass(b *batch, progress Progress) error {
	p := e.pipeline
	if err := b.output.Emit(progress); err != nil {
		return err
	}
	size := p.sink.Size()
	p.memory.Borrow(size - e.sinkSize)
	e.sinkSize = size
	return p.memory.Check(b.reserved+size, "the report or the updated baseline")
}

func (s *Summary) add(b *batch) {
	s.Rows += b.rows
	s.Occurrences.Add(&b.occurrences)
	// A worker cannot know which of its accepted occurrences are duplicates.
	duplicates := b.occurrences[record.NoReason] - b.acceptedFirsts
	s.Occurrences[record.NoReason] -= duplicates
	s.Occurrences[record.Repeat] += duplicates
	s.Errors = append(s.Errors, b.progress.Failures...)
}
