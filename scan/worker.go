package scan

import (
	"bytes"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A worker holds what one goroutine reuses from batch to batch.
type worker struct {
	*pipeline
	lexer   *lex.Lexer
	parser  *parse.Parser
	judge   *policy.Judge
	builder *rows.Builder
	visit   func([]lex.Hit)
	// probesSpellings says that a host which spells a key is a repeat, with nothing more to note.
	probesSpellings bool

	batch *batch
	sieve
	// The keys that the chunk will enter.
	entering dedupe.Batch
	tallies  []dedupe.Tally // one for each, when counting
	entries  []dedupe.Entry
	keyOf    []int32 // each finding's index in them, or repeated
}

func newWorker(p *pipeline) *worker {
	w := &worker{
		pipeline: p, lexer: lex.New(p.lex), parser: p.newParser(), judge: policy.NewJudge(&p.rules, false),
		builder:         rows.NewBuilder(&p.rules, p.wanted, p.redact),
		probesSpellings: p.rules.KeysAreHosts() && !p.count,
	}
	memos := 1 << 15
	if w.probesSpellings && p.rules.KeepsAll() { // they are left only the new and the odd
		memos = 1 << 11
	}
	w.recent, w.visit = dedupe.NewRecent(memos), w.sift
	return w
}

// scan reads a chunk, and changes the shared table only once that proved sound: a
// key from a chunk that is then lost would hide the key's next occurrence.
func (w *worker) scan(b *batch) {
	defer w.queue.scanned(b)
	defer b.chunk.Release()
	if b.failure = w.ctx.Err(); b.failure != nil {
		return
	}
	w.batch = b
	for !b.chunk.Guard(w.readChunk) {
		w.recent.Forget()
	}
	if w.entries, b.failure = w.seen.Enter(&w.entering, b.place.At, w.tallies, w.entries); b.failure != nil {
		return
	}
	for i, key := range w.keyOf {
		if key != repeated {
			b.findings[i].Entry = w.entries[key]
		}
	}
}

func (w *worker) readChunk() {
	b, chunk := w.batch, &w.batch.chunk
	b.findings, b.store, b.seen = b.findings[:0], b.store[:0], [len(record.Reasons)]int64{}
	w.tallies, w.keyOf = w.tallies[:0], w.keyOf[:0]
	w.entering.Reset()
	w.judge.NewText()
	switch {
	case chunk.Outside:
		if w.wanted&record.SetOf(record.SourceRow, record.LastRow) != 0 {
			b.lines = bytes.Count(chunk.Text[chunk.From:chunk.To], []byte{'\n'})
		}
	case w.rules.Lines:
		b.lines = w.parser.Lines(chunk.Text, chunk.From, chunk.To, w.visit)
	default:
		b.lines = w.lexer.Scan(lex.Window{Text: chunk.Text, From: chunk.From, To: chunk.To, Offset: chunk.Offset}, w.visit)
	}
}

func (w *worker) render(b *batch) {
	for i := range b.findings {
		const ahead = 4
		b.findings[min(i+ahead, len(b.findings)-1)].Entry.Expect()
		f := &b.findings[i]
		first, status := f.Entry.FirstAt(f.Place.At), f.Reason.Status()
		if status == record.Accepted && !first {
			status = record.Duplicate
		} else if status == record.Accepted && !w.count {
			b.firsts++
		}
		if !first && !w.all || !w.shown.has(status) {
			continue
		}
		row := w.builder.Build(f, !first)
		if w.count {
			count, last, line := f.Entry.Total()
			w.builder.SetTotal(count, w.counter.placeAt(last), line)
		}
		w.consumer.render(b, row)
		b.rows++
	}
}
