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
	recent  *dedupe.Recent
	visit   func([]lex.Hit)

	batch *batch
	// The hits that the memos did not settle, and their keys, until the next probe.
	pending []pending
	probing dedupe.Batch
	// The keys that the chunk will enter.
	entering dedupe.Batch
	tallies  []dedupe.Tally // one for each, when counting
	entries  []dedupe.Entry
	keyOf    []int32 // each finding's index in them, or repeated
}

// probeEvery keeps the pending hits and their text in the processor's cache.
const probeEvery = 2048

// A pending hit may become a row.
type pending struct {
	lex.Hit
	key    int32 // its index in worker.probing, or repeated
	reason record.Reason
}

// repeated stands for a key that this worker has already entered.
const repeated = -1

func newWorker(p *pipeline) *worker {
	w := &worker{
		pipeline: p, lexer: lex.New(p.lex), parser: p.newParser(), judge: policy.NewJudge(&p.rules, false),
		builder: rows.NewBuilder(&p.rules, p.wanted, p.redact), recent: new(dedupe.Recent),
	}
	w.visit = w.sift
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
	w.pending, w.tallies, w.keyOf = w.pending[:0], w.tallies[:0], w.keyOf[:0]
	w.probing.Reset()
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
	w.takeFindings()
}

// sift is the hot loop. Most hits end at the memo: the same spelling in the same
// context has the same key, and this worker has met it before.
func (w *worker) sift(hits []lex.Hit) {
	for ; len(hits) > 0; hits = hits[min(len(hits), dedupe.Group):] {
		w.siftGroup(hits[:min(len(hits), dedupe.Group)])
	}
	if len(w.pending) >= probeEvery {
		w.takeFindings()
	}
}

func (w *worker) siftGroup(hits []lex.Hit) {
	b, at, contextual := w.batch, w.batch.place.At, w.rules.Contextual()
	var contexts [dedupe.Group]policy.Context
	n := 0
	for i := range hits {
		context, admitted := policy.ContextOf(&hits[i]), true
		if contextual {
			context, admitted = w.judge.Admit(b.chunk.Text, &hits[i])
			hits[n] = hits[i]
		}
		if admitted {
			w.recent.Ask(n, uint8(context), hits[n].Host)
			contexts[n] = context
			n++
		}
	}
	for i, context := range contexts[:n] {
		hit, memo := &hits[i], w.recent.Memo(i)
		// A count is entered for each chunk, so it needs a memo from this one.
		if memo.At == 0 || memo.At > at || w.count && memo.At < at && !memo.Dropped {
			w.admitNew(hit, context, memo)
		} else if w.all && !memo.Dropped {
			w.pending = append(w.pending, pending{*hit, repeated, record.Reason(memo.Reason)})
		}
		if memo.Dropped {
			continue
		}
		if b.seen[memo.Reason]++; w.count {
			tally := &w.tallies[memo.Index]
			tally.Count, tally.LastLine = tally.Count+1, hit.Line
		}
	}
}

func (w *worker) admitNew(hit *lex.Hit, context policy.Context, memo *dedupe.Memo) {
	kept := w.judge.Judge(hit, context).Kept
	reason := w.judge.Host.Reason
	memo.At, memo.Index, memo.Reason, memo.Dropped = w.batch.place.At, int32(len(w.tallies)), uint8(reason), !kept
	if !kept {
		return
	}
	w.pending = append(w.pending, pending{*hit, int32(len(w.probing.Items)), reason})
	if w.probing.Add(uint8(reason), w.judge.KeyOf(hit)); w.count {
		w.tallies = append(w.tallies, dedupe.Tally{})
	}
}

// takeFindings copies out the pending hits that may be printed, and those that may
// be a first accepted row, which are counted even if they are not.
func (w *worker) takeFindings() {
	b := w.batch
	w.seen.Probe(&w.probing, b.place.At)
	for i := range w.pending {
		p, key := &w.pending[i], int32(repeated)
		isRepeat, status := p.key == repeated || w.probing.Items[p.key].Repeat, p.reason.Status()
		if !isRepeat || w.count {
			key = int32(len(w.entering.Items))
			w.entering.Take(&w.probing, p.key)
		}
		if isRepeat && (!w.all || !w.shown.has(max(status, record.Duplicate))) || status != record.Accepted && !w.shown.has(status) {
			continue
		}
		if w.wanted&rows.NeedsMatch != 0 && !w.rules.Lines {
			p.End = int32(w.lexer.End(&p.Hit))
		}
		b.findings, w.keyOf = append(b.findings, rows.Finding{}), append(w.keyOf, key)
		f := &b.findings[len(b.findings)-1]
		b.store = f.Take(b.store, b.chunk.Text, &p.Hit, w.wanted)
		f.Place, f.Reason = b.place, p.reason
	}
	w.pending = w.pending[:0]
	w.probing.Reset()
}

func (w *worker) render(b *batch) {
	for i := range b.findings {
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
