package scan

import (
	"sync"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/source"
)

// findingSize is what a rows.Finding takes beside its text, near enough for the budget.
const findingSize = 128

// A batch is one chunk's way through the pipeline. One stage at a time owns it.
type batch struct {
	ready sync.WaitGroup // a worker has done its step

	// From read.
	chunk source.Chunk
	place *rows.Place
	read  int64
	held  int64 // what the queue has charged for it

	// From scan.
	lines    int
	findings []rows.Finding
	store    []byte // holds the findings' text
	seen     [len(record.Reasons)]int64
	failure  error // ends the whole scan

	// From merge.
	inputErr *InputError
	live     bool

	// From render.
	rendered     []byte
	records      []Record
	rows, firsts int64 // those printed; those that are accepted and no duplicate
}

func (p *pipeline) newBatch() *batch {
	b, _ := p.batches.Get().(*batch)
	if b == nil {
		return &batch{}
	}
	clear(b.records)
	*b = batch{findings: b.findings[:0], store: b.store[:0], rendered: b.rendered[:0], records: b.records[:0]}
	return b
}

// newFinding adds a finding for the caller to fill.
func (b *batch) newFinding() *rows.Finding {
	b.findings = withRoom(b.findings, 1)[:len(b.findings)+1]
	b.store = withRoom(b.store, rowRoom)
	return &b.findings[len(b.findings)-1]
}

// rowRoom is enough for nearly every row.
const rowRoom = 1 << 10

// withRoom doubles a slice that lacks room, since the garbage of append's smaller steps costs more.
func withRoom[T rows.Finding | byte](s []T, room int) []T {
	if cap(s)-len(s) < room {
		return append(make([]T, 0, 2*len(s)+room), s...)
	}
	return s
}

func (p *pipeline) recycle(b *batch) { p.batches.Put(b) }

// size returns the memory that a scanned batch holds.
func (b *batch) size() int64 {
	return int64(findingSize*cap(b.findings) + cap(b.store) + cap(b.rendered))
}

// A tally adds up the batches that were emitted.
type tally struct {
	seen         [len(record.Reasons)]int64
	rows, firsts int64
	errors       []*InputError
}

func (t *tally) add(b *batch) {
	for reason, n := range b.seen {
		t.seen[reason] += n
	}
	t.rows, t.firsts = t.rows+b.rows, t.firsts+b.firsts
	if b.inputErr != nil {
		t.errors = append(t.errors, b.inputErr)
	}
}

func (t *tally) summary(m *merger) Summary {
	s := Summary{Inputs: m.texts, Rows: t.rows, Errors: t.errors, Statuses: map[Status]int64{}, Reasons: map[string]int64{}}
	for _, input := range s.Inputs {
		s.Bytes += input.Bytes
	}
	seen := t.seen
	seen[record.NoReason], seen[record.Repeat] = t.firsts, seen[record.NoReason]-t.firsts
	for reason, n := range seen {
		s.Statuses[Status(record.StatusNames[record.Reason(reason).Status()])] += n
		if code := record.Reasons[reason].Code; n > 0 && code != "" {
			s.Reasons[code] = n
		}
	}
	return s
}
