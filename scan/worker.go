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

	// The chunk in hand.
	batch   *batch
	pending []pending
	keys    dedupe.Batch
	tallies []dedupe.Tally // one for each key, when counting
	entered []int32        // the key of each finding, or repeated
}

// A pending hit may become a row.
type pending struct {
	lex.Hit
	key    int32 // its index in worker.keys, or repeated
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
	if b.failure = w.seen.Enter(&w.keys, b.place.At, w.tallies); b.failure != nil {
		return
	}
	for i, key := range w.entered {
		if key != repeated && !w.keys.Items[key].Repeat {
			b.findings[i].Entry = w.keys.Items[key].Entry
		}
	}
}

func (w *worker) readChunk() {
	b, chunk := w.batch, &w.batch.chunk
	b.findings, b.store, b.seen = b.findings[:0], b.store[:0], [len(record.Reasons)]int64{}
	w.pending, w.tallies, w.entered = w.pending[:0], w.tallies[:0], w.entered[:0]
	w.keys.Reset()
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
	w.seen.Probe(&w.keys, b.place.At)
	w.takeFindings()
}

// sift is the hot loop. Most hits end at the memo: the same spelling in the same
// context has the same key, and this worker has met it before.
func (w *worker) sift(hits []lex.Hit) {
	for ; len(hits) > 0; hits = hits[min(len(hits), dedupe.Group):] {
		w.siftGroup(hits[:min(len(hits), dedupe.Group)])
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
	w.recent.Fetch(n)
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
	reason, key := w.judge.Host.Reason, int32(len(w.keys.Items))
	memo.At, memo.Index, memo.Reason, memo.Dropped = w.batch.place.At, key, uint8(reason), !kept
	if !kept {
		return
	}
	w.keys.Add(uint8(reason), w.judge.KeyOf(hit))
	if w.pending = append(w.pending, pending{*hit, key, reason}); w.count {
		w.tallies = append(w.tallies, dedupe.Tally{})
	}
}

// takeFindings copies out the hits that may be printed, and those that may be a
// first accepted row, which are counted even if they are not.
func (w *worker) takeFindings() {
	b := w.batch
	for i := range w.pending {
		p := &w.pending[i]
		status := p.reason.Status()
		if p.key == repeated || w.keys.Items[p.key].Repeat {
			if !w.all || !w.shown.has(max(status, record.Duplicate)) {
				continue
			}
		} else if status != record.Accepted && !w.shown.has(status) {
			continue
		}
		if w.wanted&rows.NeedsMatch != 0 && !w.rules.Lines {
			p.End = int32(w.lexer.End(&p.Hit))
		}
		b.findings, w.entered = append(b.findings, rows.Finding{}), append(w.entered, p.key)
		f := &b.findings[len(b.findings)-1]
		b.store = f.Take(b.store, b.chunk.Text, &p.Hit, w.wanted)
		f.Place, f.Reason = b.place, p.reason
	}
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
