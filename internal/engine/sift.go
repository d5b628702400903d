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

	teaching teaching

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
	s.teaching.startChunk(b)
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
	for _, hit := range s.repeats.others { // so that their cache misses overlap
		s.verdicts.prefetch(&s.repeats.hosts[hit], s.contextOf(hit))
	}
	s.countRepeats()
	s.teaching.teachRepeats(s.hits, &s.repeats)
	repeats := s.repeats.repeats
	for _, hit := range s.repeats.others {
		repeats = s.keepRepeatsBefore(hit, repeats)
		s.siftHit(hit, &s.repeats.hosts[hit])
	}
	s.keepRepeatsBefore(int32(len(s.hits)), repeats)
	s.takeFindings()
}

// countRepeats takes those that the repeat finder knows.
func (s *sifter) countRepeats() {
	hits, occurrences := s.hits, &s.batch.occurrences
	for _, hit := range s.repeats.repeats {
		occurrences[hits[hit].UsualReason()]++
	}
	if !s.counts {
		return
	}
	for _, hit := range s.repeats.repeats {
		if s.hasTimes {
			s.keys.AddTimedRepeat(s.repeats.hosts[hit].Known(), hits[hit].Line, s.timeOf(hit))
		} else {
			s.keys.AddRepeat(s.repeats.hosts[hit].Known(), hits[hit].Line)
		}
	}
}

// keepRepeatsBefore makes those before a hit pending, if repeats are rows. It returns the rest.
func (s *sifter) keepRepeatsBefore(hit int32, repeats []int32) []int32 {
	for ; s.withRepeats && len(repeats) > 0 && repeats[0] < hit; repeats = repeats[1:] {
		reason := s.hits[repeats[0]].UsualReason()
		s.pending = append(s.pending, pendingHit{hit: repeats[0], key: noKey, reason: reason, isNormal: reason == record.NoReason})
	}
	return repeats
}

// siftHit takes one that may be new, and its host as that was written.
func (s *sifter) siftHit(hit int32, host *dedupe.Key) {
	context, position := s.contextOf(hit), s.batch.position
	v := s.verdicts.lookUp(host, context)
	hasKey := v.keyedAt == position || !s.counts && v.isKeyedBy(position) // each chunk has tallies of its own
	switch {
	case v.dropped:
		s.teaching.teachDropped(&s.hits[hit])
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
		tally.Times = tally.Times.Join(s.timeOf(hit))
	}
}

func (s *sifter) contextOf(hit int32) policy.Context {
	if s.filter != nil {
		return s.contexts[hit]
	}
	return policy.ContextOf(&s.hits[hit])
}

func (s *sifter) timeOf(hit int32) record.TimeSpan {
	t := int64(s.facts[hit].time)
	return record.TimeSpan{Earliest: t, Latest: t}
}
