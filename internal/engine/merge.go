package engine

import (
	"cmp"
	"errors"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/gate"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/rows"
)

// A merger takes the scanned batches in source order. When it reaches one, every
// chunk before it has entered its keys, so its first-seen answers are final.
type merger struct {
	pipeline *pipeline
	account  account
	census   *censusTaker // nil without records
	inputs   []Input
	// texts are those in hand, by their level. A mail goes on after each of its parts.
	texts                []textState
	warnings, passedOver []*InputError
}

type textState struct {
	input int   // its index in inputs
	line  int64 // on which its next chunk starts; unknownLine after damage

	isTooDeep bool // that has been reported
}

func (m *merger) textOf(b *batch) *textState {
	for len(m.texts) <= b.chunk.Level {
		m.texts = append(m.texts, textState{})
	}
	return &m.texts[b.chunk.Level]
}

const unknownLine = 0

func newMerger(p *pipeline) merger {
	m := merger{pipeline: p, account: newAccount(p)}
	if p.plan.Input.Chunks.Records != nil {
		m.census = &censusTaker{plan: p.plan}
	}
	return m
}

func (m *merger) run() error {
	p := m.pipeline
	for b := p.queue.next(); b != nil; b = p.queue.next() {
		isMerged, err := m.merge(b)
		if isMerged {
			m.send(b)
		}
		if err != nil {
			return err
		}
	}
	if p.ctx.Err() == nil {
		for ranked := range p.collector.heldRows() {
			p.queue.awaitRoomToEmit()
			b := p.newBatch()
			b.ranked = ranked
			m.send(b)
		}
	}
	return nil
}

// merge takes the next batch. An error ends the scan, after the rows of the batch if that was merged.
func (m *merger) merge(b *batch) (isMerged bool, err error) {
	if b.fatal != nil {
		return false, b.fatal
	}
	refusal := m.account.admit(b)
	m.locate(b)
	if m.census != nil {
		m.census.add(b)
	}
	b.progress.Live = b.chunk.Live
	m.noteTooDeep(b)
	m.noteFailure(b)
	err = m.pipeline.collector.merge(b)
	return err == nil, cmp.Or(refusal, err)
}

// complete adds what the merger knows to how a scan has ended.
func (m *merger) complete(summary Summary, err error) (Summary, error) {
	summary.Inputs = m.inputs
	summary.Warnings = m.warnings
	summary.PassedOver = m.passedOver
	if err == nil && m.census != nil {
		var ofRecords []*InputError
		ofRecords, err = m.census.end()
		summary.Warnings = append(summary.Warnings, ofRecords...)
	}
	return summary, err
}

// locate gives a batch its source and its first line, and adds it to its input's size.
func (m *merger) locate(b *batch) {
	chunk, text := &b.chunk, m.textOf(b)
	if chunk.StartsInput() {
		m.inputs = append(m.inputs, Input{Source: chunk.Source})
	}
	if chunk.First {
		*text = textState{input: len(m.inputs) - 1, line: 1}
	}
	b.place = rows.Place{
		Start:  column.Location{Source: chunk.Source, File: chunk.Input, IsUnpacked: chunk.Unpacked, SourceNumber: int64(text.input + 1), Line: text.line, IsInDiff: chunk.Change.IsInDiff},
		Offset: chunk.Offset,
	}
	if text.line != unknownLine {
		text.line += int64(b.lines)
	}
	if size := int64(chunk.To-chunk.From) + chunk.Hole; size > 0 && !chunk.Outside {
		m.inputs[text.input].Bytes += size
		m.inputs[text.input].Lines += int64(b.lines)
	}
}

// noteTooDeep names the first such place of each text.
func (m *merger) noteTooDeep(b *batch) {
	if text := m.textOf(b); b.tooDeep != nil && !text.isTooDeep {
		text.isTooDeep = true
		failure := &InputError{Source: b.chunk.Source, Offset: b.tooDeep.offset, Row: b.place.Below(b.tooDeep.line).Line, Err: gate.ErrTooDeep}
		b.progress.Failures = append(b.progress.Failures, failure)
	}
}

// noteFailure keeps what is only a warning for the scan's end, and sends an error along with the batch.
func (m *merger) noteFailure(b *batch) {
	failure := m.failureOf(b)
	if failure == nil {
		return
	}
	_, isWarning := errors.AsType[readerr.Warning](failure.Err)
	_, isPartial := errors.AsType[readerr.Partial](failure.Err)
	_, isPassedOver := errors.AsType[readerr.PassedOver](failure.Err)
	switch {
	case isPartial && m.pipeline.plan.Rules.Gated():
		failure.Err = input.WithWayToLeaveOut(failure.Err, &b.chunk)
		b.progress.Failures = append(b.progress.Failures, failure)
	case isWarning, isPartial:
		m.warnings = append(m.warnings, failure)
	case isPassedOver:
		m.passedOver = append(m.passedOver, failure)
	default:
		b.progress.Failures = append(b.progress.Failures, failure)
	}
}

// failureOf returns the error that follows a batch's rows, with its line. A damaged text has only one.
func (m *merger) failureOf(b *batch) *InputError {
	cause, text := b.chunk.Err, m.textOf(b)
	if cause == nil {
		return nil
	}
	if wasReported := cause.InText && text.line == unknownLine; wasReported {
		return nil
	}
	failure := &InputError{Source: b.chunk.Source, Offset: cause.Offset, Err: cause.Cause}
	switch {
	case cause.LineOnly:
		failure.Row = b.place.Start.Line
	case cause.InText:
		// A chunk past the damage may have been scanned before it happened. Its rows
		// are true, but the lines between are lost.
		failure.Row = text.line
		text.line = unknownLine
	}
	return failure
}

func (m *merger) send(b *batch) {
	p := m.pipeline
	if p.ctx.Err() != nil {
		return
	}
	b.reserved = p.memory.Reserved()
	if b.isUnfinished() {
		b.ready.Add(1)
		p.toRender <- b
	}
	p.toEmit <- b
}
