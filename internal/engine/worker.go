package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/rows"
)

// A worker holds what one goroutine reuses from batch to batch.
type worker struct {
	pipeline *pipeline
	finder   *finder
	parser   *parse.Parser
	records  *recordStage // nil if the plan needs none
	sifter   *sifter
	builder  *rows.Builder
	entries  []dedupe.Entry
	visit    func([]lex.Hit)
	onPassed func(from, to int)
}

func newWorker(p *pipeline) *worker {
	plan := p.plan
	w := &worker{pipeline: p, parser: plan.Rules.NewParser(), builder: rows.NewBuilder(&plan.Rules, plan.Schema)}
	if plan.Rules.Lines {
		w.finder = newFinder(plan, nil)
	} else {
		w.finder = newFinder(plan, &plan.Lexer)
	}
	w.sifter = newSifter(plan, p.table, w.finder)
	if w.finder.gate != nil && w.sifter.filter != nil {
		w.finder.gate.Excuses = w.sifter.filter.IsMarked
	}
	w.onPassed = func(from, to int) { w.sifter.batch.chunk.Inspect(from, to) }
	w.visit = w.sifter.admitAndSift
	if plan.needsRecordStage() {
		w.records = newRecordStage(p, w.sifter)
		w.visit = w.records.visit
	} else {
		w.sifter.teach()
	}
	return w
}

// scan reads a chunk, and changes the shared table only once that proved sound: a
// key from a chunk that is then lost would hide the key's next occurrence.
func (w *worker) scan(b *batch) {
	defer b.chunk.Release()
	b.fatal = w.pipeline.ctx.Err()
	if b.fatal != nil {
		return
	}
	for !b.chunk.Guard(func() { w.findCandidates(b) }) {
		w.sifter.verdicts.forget()
	}
	if b.census.has != 0 {
		w.pipeline.seenFields.Or(uint64(b.census.has))
	}
	w.pipeline.pace.Note(b.chunk.To-b.chunk.From, len(b.findings))
	b.fatal = w.enterKeys(b)
	w.pipeline.borrowFor(b)
}

func (w *worker) findCandidates(b *batch) {
	plan, chunk := w.pipeline.plan, &b.chunk
	b.forgetScan()
	w.finder.content = chunk.Content
	w.sifter.startChunk(b)
	if w.records != nil && !chunk.Outside {
		w.records.startChunk(b)
		if chunk.Layout != nil {
			w.records.survey(fields.Slots(w.pipeline.seenFields.Load()))
		}
	}
	window := lex.Window{Text: chunk.Text, From: chunk.From, To: chunk.To, Offset: chunk.Offset, OnPassed: w.onPassed}
	switch {
	case chunk.Outside:
		if plan.Schema.Needs().Has(column.NeedsLineNumber) {
			b.lines = plan.linesBefore(chunk, chunk.To)
		}
	case plan.Collect == CollectRecords:
		b.lines = w.records.copyRecords()
	case plan.Records.SearchesValues:
		b.lines = w.records.searchValues()
	case plan.Rules.Lines && plan.Gate != nil:
		b.lines = w.finder.scanLinesAndSearch(w.parser, window, w.visit)
		plan.noteTooDeep(b, w.finder.tooDeep())
	case plan.Rules.Lines:
		b.lines = w.parser.Lines(chunk.Text, chunk.From, chunk.To, w.visit)
	default:
		b.lines = w.finder.scan(window, w.visit)
		plan.noteTooDeep(b, w.finder.tooDeep())
	}
}

// noteTooDeep keeps the first place in a batch that --deny could not search to its last view. It ignores a negative one.
func (p *Plan) noteTooDeep(b *batch, at int) {
	if at >= 0 && b.tooDeep == nil {
		b.tooDeep = &tooDeepText{offset: b.chunk.Offset + int64(at), line: int32(p.linesBefore(&b.chunk, at))}
	}
}

// linesBefore counts the lines that end in a chunk's own part before an index. Only a search of values knows lines that end in CR.
func (p *Plan) linesBefore(chunk *input.Chunk, end int) int {
	lineEnd := byte('\n')
	if p.Records.SearchesValues && chunk.Layout != nil {
		lineEnd = chunk.Layout.LineEnd()
	}
	return bytes.Count(chunk.Text[chunk.From:end], []byte{lineEnd})
}

func (w *worker) enterKeys(b *batch) (err error) {
	w.entries, err = w.pipeline.table.Enter(&w.sifter.keys, b.position, w.entries)
	if err != nil {
		return err
	}
	for i := range b.findings {
		f := &b.findings[i]
		f.entry = dedupe.NoEntry
		if hasKey := f.key >= 0; hasKey {
			f.entry = w.entries[f.key]
		}
	}
	return nil
}
