package engine

import (
	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A sifter takes a chunk's hits, some at a time, to its keys and findings. Each hit goes as far down this list as it must:
//
//	the repeat finder  knows a host that is written just as an earlier chunk's key
//	the verdict cache  knows a host that this worker has judged
//	the judge          resolves the rest, and the keyer gives their keys
type sifter struct {
	plan       *Plan
	table      *dedupe.Table
	finder     *finder
	filter     *policy.Filter // nil if the rules need none
	repeats    repeatFinder
	verdicts   verdictCache
	judge      *policy.Judge
	keyer      keyer
	secrets    *rows.SecretLocator // nil unless the plan looks for secrets
	hiddenKeys baseline.HiddenKeys
	scratch    []byte // for a finding that is only looked at

	// What the plan's Collection asks for.
	withRepeats, counts, hasTimes bool

	// The chunk in hand.
	batch      *batch
	keys       dedupe.KeyList
	mostCopied int // for its findings, before they share their text

	// The hits in hand.
	hits       []lex.Hit
	contexts   []policy.Context // each one's, if there is a filter
	facts      []hitFacts       // each one's, if they come from a recordStage
	pending    []pendingHit
	otherKey   dedupe.Key // of a host that is not its own
	firstKey   int        // of those that these hits added
	needsProbe bool       // one of them is no host that the repeat finder looked up
}

// The verdict cache's sizes. The small one does where it is left only the new and the odd hosts.
const smallCache, largeCache = 1 << 11, 1 << 15

func newSifter(plan *Plan, table *dedupe.Table, finder *finder) *sifter {
	rules := &plan.Rules
	s := &sifter{plan: plan, table: table, finder: finder, judge: policy.NewJudge(rules, false), keyer: keyer{level: rules.Key, hasGroups: !plan.Records.By.isEmpty()}}
	if rules.NeedsFilter() {
		s.filter = policy.NewFilter(rules)
	}
	if plan.looksForSecrets() {
		s.secrets = rows.NewSecretLocator(rules.Lines, plan.Schema.Needs().Has(column.NeedsTrigger))
	}
	s.withRepeats, s.counts = plan.Collect == CollectAll, plan.Collect == CollectCounts
	s.hasTimes = plan.Schema.Needs().Has(column.NeedsTimes)
	if rules.KeysAreHosts() {
		s.repeats.table = table
	}
	if rules.KeysAreHosts() && rules.KeepsAllHosts() {
		s.verdicts = newVerdictCache(smallCache)
	} else {
		s.verdicts = newVerdictCache(largeCache)
	}
	return s
}

func (s *sifter) startChunk(b *batch) {
	s.batch = b
	s.mostCopied = sizeWithContext(&b.chunk, &s.plan.Input)
	s.keys.Reset()
	if s.filter != nil {
		from, to := withContext(&b.chunk, &s.plan.Input)
		s.filter.Reset(b.chunk.Text, from, to)
	}
	if s.secrets != nil {
		s.secrets.Reset(b.chunk.Text, b.chunk.Offset)
	}
}

// admitAndSift takes hits that the filter has not seen.
func (s *sifter) admitAndSift(hits []lex.Hit) {
	if s.filter == nil {
		s.sift(hits, nil, nil)
		return
	}
	admitted, contexts := hits[:0], s.contexts[:0]
	for i := range hits {
		if context, ok := s.filter.Admit(&hits[i]); ok {
			admitted = append(admitted, hits[i])
			contexts = append(contexts, context)
		}
	}
	s.sift(admitted, contexts, nil)
}

// sift is the one way from hits to findings.
func (s *sifter) sift(hits []lex.Hit, contexts []policy.Context, facts []hitFacts) {
	s.hits, s.contexts, s.facts = hits, contexts, facts
	if s.plan.Rules.Baseline.HasHiddenKeys() {
		s.dropKnownHidden()
	}
	s.pending, s.firstKey, s.needsProbe = s.pending[:0], len(s.keys.Keys), false
	groups := s.facts
	if !s.keyer.hasGroups {
		groups = nil
	}
	s.repeats.find(s.hits, groups, s.batch.position)
	s.prefetchVerdicts()
	for i := range s.repeats.runs {
		r, host := &s.repeats.runs[i], &s.repeats.hosts[i]
		if !s.repeats.isRepeat(i) {
			for hit := r.start; hit < r.end; hit++ {
				s.siftHit(hit, host)
			}
			continue
		}
		s.batch.occurrences[r.reason] += int64(r.end - r.start)
		if s.counts || s.withRepeats {
			s.keepRepeats(r, host)
		}
	}
	s.takeFindings()
}

// prefetchVerdicts lets their cache misses overlap.
func (s *sifter) prefetchVerdicts() {
	for i := range s.repeats.runs {
		if !s.repeats.isRepeat(i) {
			s.verdicts.prefetch(&s.repeats.hosts[i], s.contextOf(s.repeats.runs[i].start))
		}
	}
}

// keepRepeats tallies a run of them, or makes each a finding.
func (s *sifter) keepRepeats(r *run, host *dedupe.Key) {
	count, lastLine := uint32(r.end-r.start), s.hits[r.end-1].Line
	switch {
	case s.withRepeats:
		for hit := r.start; hit < r.end; hit++ {
			s.pending = append(s.pending, pendingHit{hit: hit, key: noKey, reason: r.reason, isNormal: r.reason == record.NoReason})
		}
	case s.hasTimes:
		s.keys.AddTimedRepeat(host, count, lastLine, s.timesOf(r.start, r.end))
	default:
		s.keys.AddRepeat(host, count, lastLine)
	}
}

// siftHit takes one that may be new, and its host as that was written.
func (s *sifter) siftHit(hit int32, host *dedupe.Key) {
	context, position := s.contextOf(hit), s.batch.position
	v := s.verdicts.lookUp(host, context)
	hasKey := v.keyedAt == position || !s.counts && v.isKeyedBy(position) // each chunk has tallies of its own
	switch {
	case v.dropped:
		return
	case !hasKey:
		verdict := s.judgeInto(v, &s.hits[hit], context)
		if !verdict.Kept {
			return
		}
		isForDraft := verdict.Gate == record.BaselineGate && s.plan.Collect == CollectOpenFirsts
		if isForDraft && s.isHidden(hit) {
			s.pending = append(s.pending, pendingHit{hit: hit, key: unclaimed, reason: v.reason})
		} else {
			s.addKey(hit, host, v).isOpen = isForDraft
		}
	case s.withRepeats:
		s.pending = append(s.pending, pendingHit{hit: hit, key: noKey, reason: v.reason})
	}
	s.batch.occurrences[v.reason]++
	if s.counts {
		s.tally(hit, v.key)
	}
}

func (s *sifter) judgeInto(v *cachedVerdict, h *lex.Hit, context policy.Context) *policy.Verdict {
	verdict := s.judge.Judge(h.Host, context)
	v.isJudged, v.dropped, v.reason = true, !verdict.Kept, s.judge.Host.Reason
	return verdict
}

// drops reports whether the filters and gates drop a hit's host.
func (s *sifter) drops(h *lex.Hit, context policy.Context) bool {
	var host dedupe.Key
	setKey(&host, h.UsualReason(), h.Host)
	v := s.verdicts.lookUp(&host, context)
	if !v.isJudged {
		s.judgeInto(v, h, context)
	}
	return v.dropped
}

// addKey makes the hit that was judged last a pending one, with a key of its own.
func (s *sifter) addKey(hit int32, written *dedupe.Key, v *cachedVerdict) *pendingHit {
	var group []byte
	if s.keyer.hasGroups {
		group = s.facts[hit].group
	}
	text := s.keyer.textOf(&s.hits[hit], &s.judge.Host, group)
	isOwnKey := isKey(written, v.reason, text)
	key := written // which is hashed already
	if !isOwnKey {
		key = &s.otherKey
		setKey(key, v.reason, text)
	}
	v.keyedAt, v.key = s.batch.position, s.keys.Add(key)
	s.needsProbe = s.needsProbe || !isOwnKey || s.repeats.table == nil
	s.pending = append(s.pending, pendingHit{hit: hit, key: v.key, reason: v.reason, isNormal: isOwnKey && v.reason == record.NoReason})
	return &s.pending[len(s.pending)-1]
}

func (s *sifter) tally(hit, key int32) {
	if int(key) == len(s.keys.Tallies) {
		s.keys.Tallies = append(s.keys.Tallies, dedupe.Tally{})
	}
	tally := &s.keys.Tallies[key]
	tally.Count++
	tally.LastLine = s.hits[hit].Line
	if s.hasTimes {
		tally.Times = tally.Times.Join(s.timesOf(hit, hit+1))
	}
}

func (s *sifter) contextOf(hit int32) policy.Context {
	if s.filter != nil {
		return s.contexts[hit]
	}
	return policy.ContextOf(&s.hits[hit])
}

// timesOf returns the span of the times of the hits from start up to end.
func (s *sifter) timesOf(start, end int32) (times record.TimeSpan) {
	for i := start; i < end; i++ {
		t := int64(s.facts[i].time)
		times = times.Join(record.TimeSpan{Earliest: t, Latest: t})
	}
	return times
}
