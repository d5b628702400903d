package scan

import (
	"slices"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A sieve is a worker's space for the hits in hand. Nearly all are repeats, and
// each step of sift drops those that it can tell more cheaply than the next.
type sieve struct {
	contexts  []policy.Context // each hit's, if the rules are contextual
	spellings []dedupe.Key     // the hosts as written; a run of equal ones, which logs are full of, has one
	spelled   []int32          // each hit's index in them
	unsettled []int32          // the hits that need more than their spelling
	pending   []pending
	recent    *dedupe.Recent
}

// A pending hit may become a row.
type pending struct {
	hit    int32
	key    int32 // its index in worker.entering, or repeated
	reason record.Reason
	normal bool // see rows.Finding
}

// repeated stands for a key that is known to have come before.
const repeated = -1

// sift is the hot loop: it takes a batch of hits to the findings among them.
func (w *worker) sift(hits []lex.Hit) {
	if w.rules.Contextual() {
		hits = w.admit(hits)
	}
	w.spell(hits)
	w.dropKnown(hits)
	firstNew := len(w.entering.Keys)
	if unprobed := w.judgeUnsettled(hits); unprobed {
		w.seen.Probe(w.entering.Keys[firstNew:], w.batch.place.At)
	}
	w.takeFindings(hits, firstNew)
}

// admit returns the hits that the filters on their surroundings keep.
func (w *worker) admit(hits []lex.Hit) []lex.Hit {
	admitted := hits[:0]
	w.contexts = w.contexts[:0]
	for i := range hits {
		if context, ok := w.judge.Admit(w.batch.chunk.Text, &hits[i]); ok {
			admitted, w.contexts = append(admitted, hits[i]), append(w.contexts, context)
		}
	}
	return admitted
}

func (w *worker) contextOf(hits []lex.Hit, i int32) policy.Context {
	if len(w.contexts) > 0 {
		return w.contexts[i]
	}
	return policy.ContextOf(&hits[i])
}

// spell finds out which of the hits' hosts are, as written, keys of an earlier chunk.
func (w *worker) spell(hits []lex.Hit) {
	spellings, spelled := resize(w.spellings, len(hits)), resize(w.spelled, len(hits))
	last := -1
	for i := range hits {
		if written := hits[i].Host; last < 0 || !spellings[last].HasText(written) {
			last++
			spellings[last].Set(uint8(record.NoReason), written)
		}
		spelled[i] = int32(last)
	}
	if w.spellings, w.spelled = spellings, spelled; w.probesSpellings {
		w.seen.Probe(spellings[:last+1], w.batch.place.At)
	}
}

func resize[T dedupe.Key | int32](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// dropKnown counts the hits that spell a known key, and leaves the others unsettled.
func (w *worker) dropKnown(hits []lex.Hit) {
	unsettled, known := w.unsettled[:0], int64(0)
	for i, spelled := range w.spelled {
		if spelling := &w.spellings[spelled]; !spelling.Repeat || !hits[i].ReadsAsWritten() {
			w.recent.Expect(spelling, uint8(w.contextOf(hits, int32(i))))
		} else if known++; !w.all {
			continue
		}
		unsettled = append(unsettled, int32(i))
	}
	w.unsettled = unsettled
	w.batch.seen[record.NoReason] += known
}

// judgeUnsettled resolves and judges each spelling that this worker has not met in
// its context. It reports whether that gave a key which the table was not asked for.
func (w *worker) judgeUnsettled(hits []lex.Hit) (unprobed bool) {
	b, at := w.batch, w.batch.place.At
	w.pending = w.pending[:0]
	for _, i := range w.unsettled {
		hit, spelling := &hits[i], &w.spellings[w.spelled[i]]
		if spelling.Repeat && hit.ReadsAsWritten() {
			w.pending = append(w.pending, pending{i, repeated, record.NoReason, true})
			continue
		}
		context := w.contextOf(hits, i)
		memo := w.recent.Memo(spelling, uint8(context))
		// A count is entered for each chunk, so it needs a memo from this one.
		if memo.At == 0 || memo.At > at || w.count && memo.At < at && !memo.Dropped {
			unprobed = w.judgeNew(hit, i, context, memo) || unprobed
		} else if w.all && !memo.Dropped {
			w.pending = append(w.pending, pending{i, repeated, record.Reason(memo.Reason), false})
		}
		if memo.Dropped {
			continue
		}
		if b.seen[memo.Reason]++; w.count {
			tally := &w.tallies[memo.Index]
			tally.Count, tally.LastLine = tally.Count+1, hit.Line
		}
	}
	return unprobed
}

func (w *worker) judgeNew(hit *lex.Hit, i int32, context policy.Context, memo *dedupe.Memo) (unprobed bool) {
	kept := w.judge.Judge(hit, context).Kept
	reason := w.judge.Host.Reason
	memo.At, memo.Index, memo.Reason, memo.Dropped = w.batch.place.At, int32(len(w.tallies)), uint8(reason), !kept
	if !kept {
		return false
	}
	key, text := &w.spellings[w.spelled[i]], w.judge.KeyOf(hit)
	isSpelling := reason == record.NoReason && key.HasText(text)
	if !isSpelling {
		key = new(dedupe.Key)
		key.Set(uint8(reason), text)
	}
	w.pending = append(w.pending, pending{i, int32(len(w.entering.Keys)), reason, isSpelling})
	if w.entering.Add(key); w.count {
		w.tallies = append(w.tallies, dedupe.Tally{})
	}
	return !w.probesSpellings || !isSpelling
}

// takeFindings copies out the pending hits that may be printed, and those that may
// be a first accepted row, which are counted even if they are not. Of the keys from
// firstNew on, it keeps those that the table still needs.
func (w *worker) takeFindings(hits []lex.Hit, firstNew int) {
	b, keys, kept := w.batch, w.entering.Keys, firstNew
	for _, p := range w.pending {
		hit, key := &hits[p.hit], int32(repeated)
		isRepeat, status := p.key == repeated || keys[p.key].Repeat, p.reason.Status()
		if !isRepeat || w.count {
			key, keys[kept] = int32(kept), keys[p.key]
			kept++
		}
		if isRepeat && (!w.all || !w.shown.has(max(status, record.Duplicate))) || status != record.Accepted && !w.shown.has(status) {
			continue
		}
		if w.wanted&rows.NeedsMatch != 0 && !w.rules.Lines {
			hit.End = int32(w.lexer.End(hit))
		}
		f := b.newFinding()
		w.keyOf = append(w.keyOf, key)
		b.store = f.Take(b.store, b.chunk.Text, hit, w.wanted)
		f.Place, f.Reason, f.Normal = b.place, p.reason, p.normal
	}
	w.entering.Keys = keys[:kept]
}
