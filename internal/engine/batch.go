package engine

import (
	"sync"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/view"
)

// A batch is one chunk's way through the pipeline. One stage at a time owns it.
type batch struct {
	ready    sync.WaitGroup // a worker has done its step
	progress Progress

	// From read.
	chunk    input.Chunk
	position dedupe.Position
	queued   int64 // what the queue has counted for it
	borrowed int64 // from the budget

	// From scan.
	lines       int
	findings    []keyedFinding
	full        []rows.Finding // of those that are not plain
	store       []byte         // holds the findings' text
	shared      []byte         // a copy of the chunk, once store has outgrown that
	copies      []copiedRecord // one for each finding, under CollectRecords
	lastFacts   keptFacts
	census      census
	occurrences record.ReasonCounts
	tooDeep     *tooDeepText
	fatal       error // ends the whole scan

	// From merge.
	place    rows.Place
	reserved int64     // by the scan, up to and with this batch
	ranked   []heldRow // in the place of findings, once a count is complete

	// From render.
	output         Buffer
	plainOutput    PlainBuffer     // the same, under Plan.HasPlainRows
	plainRow       record.PlainRow // in hand
	rendered       int             // of the findings or the ranked rows
	unpacked       rows.Finding    // the ranked row in hand
	rows           int64           // that were added to it
	acceptedFirsts int64           // of the accepted occurrences, those that are no duplicate
}

// tooDeepText is where a chunk first has text that --deny could not search to its last view.
type tooDeepText struct {
	offset int64
	line   int32 // counted from the chunk's start
}

// A keyedFinding is an occurrence that may become a row, with its key.
type keyedFinding struct {
	entry  dedupe.Entry // once the chunk's keys are entered
	key    int32        // its index among those, or noKey
	full   int32        // its index in batch.full, or isPlain
	plain  plainFinding
	reason record.Reason
}

const isPlain = -1

// What a finding, its full form and a copied record take beside their text, near enough for the budget.
const findingSize, fullSize, copySize = 40, 152, 64

func (p *pipeline) newBatch() *batch {
	b, _ := p.spareBatches.Get().(*batch)
	if b == nil {
		b = &batch{output: p.sink.NewBuffer()}
	}
	*b = batch{findings: b.findings[:0], full: b.full[:0], store: b.store[:0], shared: b.shared[:0], copies: b.copies[:0], output: b.output}
	b.plainOutput, _ = b.output.(PlainBuffer)
	b.progress.BytesRead = p.source.BytesRead()
	p.borrowFor(b) // what it kept from its last chunk, which is also the best guess for the next
	return b
}

// borrowFor counts the memory that a batch holds now as in flight.
func (p *pipeline) borrowFor(b *batch) {
	size := b.size()
	p.memory.Borrow(size - b.borrowed)
	b.borrowed = size
}

// recycle takes back a batch that has been emitted.
func (p *pipeline) recycle(b *batch) {
	p.memory.Return(b.borrowed)
	// A buffer keeps its size when it is emptied, so one that outgrew a batch would be full from the start.
	if b.output.Size() > p.sizes.batch {
		b.output = p.sink.NewBuffer()
	}
	p.spareBatches.Put(b)
}

// forgetScan undoes what a scan has done to the batch.
func (b *batch) forgetScan() {
	b.findings = b.findings[:0]
	b.full = b.full[:0]
	b.store = b.store[:0]
	b.shared = b.shared[:0]
	b.copies = b.copies[:0]
	b.lastFacts = keptFacts{}
	b.census = census{}
	b.tooDeep = nil
	b.occurrences = record.ReasonCounts{}
}

// failText says that the batch's text cannot be scanned. The merge reports only the first of a text's failures.
func (b *batch) failText(cause error) {
	b.chunk.Err = &chunk.Error{Offset: b.chunk.Offset + int64(b.chunk.From), InText: true, Cause: cause}
}

// keptFacts are those of a record, in the batch's store.
type keptFacts struct {
	recordStart int
	facts       column.Facts
}

// keepFacts copies what is shown of a hit's record, once for all of its findings.
func (b *batch) keepFacts(of *hitFacts) column.Facts {
	if b.lastFacts.facts == "" || b.lastFacts.recordStart != of.recordStart {
		b.store = append(b.store, of.shown...)
		b.lastFacts = keptFacts{of.recordStart, column.Facts(view.String(b.store[len(b.store)-len(of.shown):]))}
	}
	return b.lastFacts.facts
}

// textRoom is enough for nearly every finding's text.
const textRoom = 1 << 10

// newFinding adds a plain finding for the caller to fill.
func (b *batch) newFinding(key int32, reason record.Reason) *keyedFinding {
	b.findings = append(withRoom(b.findings, 1), keyedFinding{})
	f := &b.findings[len(b.findings)-1]
	f.key, f.reason, f.full = key, reason, isPlain
	return f
}

// newFullFinding adds one of any other kind.
func (b *batch) newFullFinding(key int32, reason record.Reason) *rows.Finding {
	b.newFinding(key, reason).full = int32(len(b.full))
	b.full = withRoom(b.full, 1)[:len(b.full)+1]
	b.store = withRoom(b.store, textRoom)
	return &b.full[len(b.full)-1]
}

// withRoom doubles a slice that lacks room, since the garbage of append's smaller steps costs more.
func withRoom[T keyedFinding | rows.Finding | byte](s []T, room int) []T {
	if cap(s)-len(s) < room {
		return append(make([]T, 0, 2*len(s)+room), s...)
	}
	return s
}

// size returns the memory that a batch holds beside its chunk.
func (b *batch) size() int64 {
	const emptyBatch = 1 << 10
	return int64(emptyBatch + findingSize*cap(b.findings) + fullSize*cap(b.full) + copySize*cap(b.copies) + cap(b.store) + cap(b.shared) + b.output.Size())
}

// toRender returns the number of findings or ranked rows. A batch never has both.
func (b *batch) toRender() int { return len(b.findings) + len(b.ranked) }

func (b *batch) isUnfinished() bool { return b.rendered < b.toRender() }

func (b *batch) addRow(row *record.Row) {
	b.output.Add(row)
	b.rows++
}
