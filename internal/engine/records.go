package engine

import (
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/stamp"
)

// A recordStage stands before the sifter where a scan looks at records, or has more than the
// host in its key. It drops the hits whose record is not wanted, and gives the others their facts.
//
// Hits come to it in one of two ways. Where fields are searched, it reads every record
// and a valueSearcher finds the hits. Otherwise the lexer finds them in the whole chunk, and only
// their records are read, so a gate with --by is nearly as fast as one without.
type recordStage struct {
	plan       *Plan
	sifter     *sifter
	reader     *fields.Reader // nil if no record is needed
	values     *valueSearcher // nil unless Records.SearchesValues
	facts      factTaker
	needsFacts bool
	screens    bool // the rules drop some hosts, whose records need not be read

	batch *batch
	reach reach // in the record in hand

	// For the sifter.
	hits     []lex.Hit
	contexts []policy.Context
}

// A reach is the part of a record in which hosts count.
type reach uint8

const (
	nowhere reach = iota
	inScannedFields
	inWholeRecord
)

// hitsPerSift is enough for the table's cache misses to overlap.
const hitsPerSift = 256

func newRecordStage(p *pipeline, s *sifter) *recordStage {
	plan := p.plan
	r := &recordStage{plan: plan, sifter: s}
	if query := plan.Input.Chunks.Records; query != nil {
		r.reader = fields.NewReader(query)
	}
	if plan.Records.SearchesValues {
		r.values = newValueSearcher(plan, s.filter)
	}
	r.screens = !plan.Rules.KeepsAllHosts()
	r.facts = newFactTaker(plan, r.reader, &p.sources)
	keysNeedFacts := plan.Records.NeedsTime || !plan.Records.By.isEmpty()
	rowsNeedFacts := plan.Schema.NeedsFacts() || r.facts.masker != nil
	r.needsFacts = keysNeedFacts || rowsNeedFacts
	return r
}

func (r *recordStage) startChunk(b *batch) {
	chunk := &b.chunk
	r.batch = b
	r.hits = r.hits[:0]
	r.contexts = r.contexts[:0]
	if r.reader != nil {
		r.reader.Reset(chunk.Text, fields.Span{Start: chunk.From, End: chunk.To}, chunk.Offset, chunk.Layout)
	}
	r.facts.startChunk(chunk)
}

// visit takes the hits that the lexer found in the whole chunk.
func (r *recordStage) visit(hits []lex.Hit) {
	for i := range hits {
		h := &hits[i]
		context, isKept := r.screen(h)
		if isKept && (r.reader == nil || r.isInReach(h)) {
			r.add(h, context)
		}
	}
	r.flush()
}

func (r *recordStage) isInReach(h *lex.Hit) bool {
	if r.reader.Seek(int(h.Anchor)) {
		r.enterRecord()
	}
	return r.reach != nowhere
}

// searchValues reads every record of the chunk, and searches its scanned fields. It returns the number of lines.
func (r *recordStage) searchValues() (lines int) {
	if err := r.reader.Layout().Fault(); err != nil {
		r.batch.failText(err)
		return 0
	}
	r.values.startChunk(&r.batch.chunk, r.reader, r.addIfKept)
	for r.reader.Next() {
		if r.values.holdsMuch() {
			r.flush()
			r.values.freeHosts()
		}
		r.enterRecord()
		r.values.search(r.reach)
	}
	r.flush()
	r.plan.noteTooDeep(r.batch, r.values.tooDeep)
	return r.reader.LineOf(r.reader.End)
}

func (r *recordStage) addIfKept(h *lex.Hit) {
	if context, isKept := r.screen(h); isKept {
		r.add(h, context)
	}
	if len(r.hits) == hitsPerSift || r.facts.holdsMuch() {
		r.flush()
	}
}

// enterRecord judges the record that the reader has come to.
func (r *recordStage) enterRecord() {
	r.facts.leaveRecord()
	r.reach = r.reachInRecord()
}

// reachInRecord follows this table. The usual reach is the scanned fields, or without any the whole record.
// Under a gate, a record is left out only by a field or a time that is sure.
//
//	                        under a gate   with conditions   otherwise
//	kept                    usual          usual             usual
//	dropped                 nowhere        nowhere
//	dropped by a guess      usual          nowhere
//	perhaps misread         whole record   as it was read    usual
//	broken, untimed, title  whole record   nowhere           usual
//	header, filler          usual          nowhere           usual
func (r *recordStage) reachInRecord() reach {
	query, census, isGated := r.plan.Input.Chunks.Records, &r.batch.census, r.plan.Rules.Gated()
	usual := inScannedFields
	if query.Scanned() == 0 {
		usual = inWholeRecord
	}
	switch r.reader.Kind {
	case fields.Data:
		switch verdict := r.reader.Judge(); {
		case isGated && r.reader.IsUnsure():
			return inWholeRecord
		case verdict == fields.Kept, verdict == fields.PerhapsDropped && isGated:
			return usual
		case verdict != fields.Untimed:
			return nowhere
		}
		r.note(&census.untimed)
	case fields.Broken:
		r.note(&census.broken)
	case fields.Header, fields.Filler:
		// A header may be a row after all. But to other gates than --deny, a column such as user.name would be a host.
		if mayBeRow := r.reader.Kind == fields.Header && r.plan.Rules.KeepsOnlyDenied(); isGated && !mayBeRow {
			return usual
		}
	}
	// Nothing shows whether the record is wanted.
	switch {
	case isGated:
		return inWholeRecord
	case query.HasConditions():
		return nowhere
	}
	return usual
}

// screen applies the filters and gates to a hit.
func (r *recordStage) screen(h *lex.Hit) (context policy.Context, isKept bool) {
	context, isKept = policy.ContextOf(h), true
	if filter := r.sifter.filter; filter != nil {
		context, isKept = filter.Admit(h)
	}
	return context, isKept && (!r.screens || !r.sifter.drops(h, context))
}

func (r *recordStage) add(h *lex.Hit, context policy.Context) {
	r.hits = append(r.hits, *h)
	r.contexts = append(r.contexts, context)
	if r.needsFacts {
		r.addFacts(h)
	}
}

func (r *recordStage) addFacts(h *lex.Hit) {
	isFirstOfRecord := !r.facts.hasRecord
	r.facts.add(h)
	if hasOwnTime := r.plan.Records.NeedsTime && r.plan.Input.Diff == nil; !isFirstOfRecord || !hasOwnTime {
		return
	}
	switch t := r.reader.Time(); {
	case r.reader.HasUnreadTime():
		r.note(&r.batch.census.unreadTimes)
	case t != stamp.None && !t.IsDated():
		r.note(&r.batch.census.yearless)
	}
}

func (r *recordStage) flush() {
	if len(r.hits) == 0 {
		return
	}
	r.sifter.sift(r.hits, r.contexts, r.facts.ofHits)
	r.hits = r.hits[:0]
	r.contexts = r.contexts[:0]
	r.facts.forgetHits()
}
