package engine

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A sifter takes a chunk's hits, some at a time, to its keys and findings. It offers
// the steps, and a collector puts them together.
//
// Nearly all hits are repeats, so the steps tell them as cheaply as they can:
//
//	the table  knows a host that is written just as an earlier chunk's key
//	the cache  knows a host that this worker has judged
//	the judge  resolves the rest, and the keyer gives their keys
type sifter struct {
	plan     *Plan
	table    *dedupe.Table
	finder   *finder
	filter   *policy.Filter // nil if the rules need none
	judge    *policy.Judge
	verdicts verdictCache
	keyer    keyer
	secrets  *rows.SecretLocator // nil unless the rows are masked
	// probesHosts says that a host which is written as a key is a repeat, and need not be judged.
	probesHosts bool
	scratch     []byte // for a finding that is only looked at

	// The chunk in hand.
	batch      *batch
	keys       dedupe.KeyList
	mostCopied int // for its findings, before they share their text

	// The hits in hand. The other slices refer to them by index.
	hits       []lex.Hit
	contexts   []policy.Context // each one's, if there is a filter
	facts      []hitFacts       // each one's, if they come from a recordStage
	grouped    []byte           // holds the hosts with their groups
	runs       []run            // of hits with one host, which logs are full of
	hosts      []dedupe.Key     // each run's, as it was written, with its group
	unknown    []unknownHit
	pending    []pendingHit
	firstKey   int  // of those that these hits added
	needsProbe bool // one of them is no host that was probed
}

// A run is hits in a row whose hosts are written alike, and read alike.
type run struct {
	start          int32         // its first hit
	reason         record.Reason // that it has if it is a key as it stands
	readsAsWritten bool          // see lex.Hit
}

// An unknownHit is one that the key table does not know.
type unknownHit struct{ hit, run int32 }

// A pendingHit may become a finding.
type pendingHit struct {
	hit      int32
	key      int32 // its index in sifter.keys, or noKey or unclaimed
	reason   record.Reason
	isNormal bool // see rows.Finding
}

// These stand in for a key's index.
const (
	noKey     = -1 // the key is known to have come before
	unclaimed = -2 // the hit becomes a row, but leaves its key to a later one
)

// The verdict cache's sizes. The small one does where it is left only the new and the odd hosts.
const smallCache, largeCache = 1 << 11, 1 << 15

func newSifter(plan *Plan, table *dedupe.Table, finder *finder) *sifter {
	rules := &plan.Rules
	s := &sifter{plan: plan, table: table, finder: finder, judge: policy.NewJudge(rules, false), keyer: keyer{level: rules.Key, hasGroups: !plan.Records.By.isEmpty()}}
	if rules.NeedsFilter() {
		s.filter = policy.NewFilter(rules)
	}
	if plan.Schema.Needs().Has(column.NeedsSecrets) {
		s.secrets = rows.NewSecretLocator(rules.Lines)
	}
	s.probesHosts = rules.KeysAreHosts()
	if s.probesHosts && rules.KeepsAllHosts() {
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

// load takes the next hits in hand: those that the filter admits.
func (s *sifter) load(hits []lex.Hit) {
	s.hits = hits
	if s.filter != nil {
		s.admit()
	}
	s.probe()
}

// loadWithFacts is load for hits that the filter has admitted already.
func (s *sifter) loadWithFacts(hits []lex.Hit, contexts []policy.Context, facts []hitFacts) {
	s.hits = hits
	s.contexts = contexts
	s.facts = facts
	s.probe()
}

func (s *sifter) probe() {
	if s.keyer.hasGroups {
		s.findGroupedRuns()
	} else {
		s.findRuns()
	}
	if s.probesHosts {
		s.table.Probe(s.hosts, s.batch.position)
	}
	s.listUnknown()
	s.pending = s.pending[:0]
	s.firstKey = len(s.keys.Keys)
	s.needsProbe = false
}

func (s *sifter) admit() {
	admitted := s.hits[:0]
	s.contexts = s.contexts[:0]
	for i := range s.hits {
		if context, ok := s.filter.Admit(&s.hits[i]); ok {
			admitted = append(admitted, s.hits[i])
			s.contexts = append(s.contexts, context)
		}
	}
	s.hits = admitted
}

func (s *sifter) findRuns() {
	hits := s.hits
	runs, hosts := resize(s.runs, len(hits)+1), resize(s.hosts, len(hits))
	n := 0
	var last *lex.Hit
	for i := range hits {
		h := &hits[i]
		if last != nil && h.IsReadLike(last) && bytes.Equal(h.Host, last.Host) {
			continue
		}
		last = h
		runs[n] = run{start: int32(i), reason: h.UsualReason(), readsAsWritten: h.ReadsAsWritten()}
		setKey(&hosts[n], runs[n].reason, h.Host)
		n++
	}
	runs[n].start = int32(len(hits)) // where the last one ends
	s.runs = runs[:n+1]
	s.hosts = hosts[:n]
}

// findGroupedRuns makes each hit a run, whose host is joined with its group as in a key.
func (s *sifter) findGroupedRuns() {
	s.runs = resize(s.runs, len(s.hits)+1)
	s.hosts = resize(s.hosts, len(s.hits))
	s.grouped = s.grouped[:0]
	for i := range s.hits {
		h, start := &s.hits[i], len(s.grouped)
		s.runs[i] = run{start: int32(i), reason: h.UsualReason(), readsAsWritten: h.ReadsAsWritten()}
		s.grouped = appendGrouped(s.grouped, h.Host, s.facts[i].group)
		setKey(&s.hosts[i], s.runs[i].reason, s.grouped[start:])
	}
	s.runs[len(s.hits)].start = int32(len(s.hits))
}

func resize[T dedupe.Key | run](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// listUnknown counts the hits that the table knows, which are repeats, and lists the others.
func (s *sifter) listUnknown() {
	unknown, hosts, runs := s.unknown[:0], s.hosts, s.runs[:len(s.hosts)+1]
	occurrences := &s.batch.occurrences
	for i := range hosts {
		r, end := &runs[i], runs[i+1].start
		if s.isKnown(i) {
			occurrences[r.reason] += int64(end - r.start)
			continue
		}
		s.verdicts.prefetch(&hosts[i], s.contextOf(r.start))
		for hit := r.start; hit < end; hit++ {
			unknown = append(unknown, unknownHit{hit: hit, run: int32(i)})
		}
	}
	s.unknown = unknown
}

// isKnown reports whether the table knows the hits of a run as repeats.
func (s *sifter) isKnown(run int) bool { return s.hosts[run].IsRepeat() && s.runs[run].readsAsWritten }

func (s *sifter) contextOf(hit int32) policy.Context {
	if s.filter != nil {
		return s.contexts[hit]
	}
	return policy.ContextOf(&s.hits[hit])
}

// verdictOf returns what is remembered of a hit's host.
func (s *sifter) verdictOf(u unknownHit) *cachedVerdict {
	return s.verdicts.lookUp(&s.hosts[u.run], s.contextOf(u.hit))
}

// judgeAndKey fills in a hit's verdict. If that keeps the hit, it gets a key of its own and is pending.
func (s *sifter) judgeAndKey(u unknownHit, v *cachedVerdict) {
	if s.judgeHit(u, v).Kept {
		s.keyHit(u, v)
	}
}

func (s *sifter) judgeHit(u unknownHit, v *cachedVerdict) policy.Verdict {
	verdict := s.judge.Judge(s.hits[u.hit].Host, s.contextOf(u.hit))
	v.dropped = !verdict.Kept
	v.reason = s.judge.Host.Reason
	return verdict
}

// keyHit is for the hit that was judged last.
func (s *sifter) keyHit(u unknownHit, v *cachedVerdict) {
	h := &s.hits[u.hit]
	v.keyedAt = s.batch.position
	var group []byte
	if s.keyer.hasGroups {
		group = s.facts[u.hit].group
	}
	written := &s.hosts[u.run]
	text := s.keyer.textOf(h, &s.judge.Host, group)
	isOwnKey := isKey(written, v.reason, text)
	if isOwnKey {
		v.key = s.keys.Add(written) // which is hashed already
	} else {
		var key dedupe.Key
		setKey(&key, v.reason, text)
		v.key = s.keys.Add(&key)
	}
	wasProbed := isOwnKey && s.probesHosts
	s.needsProbe = s.needsProbe || !wasProbed
	s.pending = append(s.pending, pendingHit{hit: u.hit, key: v.key, reason: v.reason, isNormal: isOwnKey && v.reason == record.NoReason})
}

// takeFindings copies out the pending hits that may be printed. With withRepeats, those include repeats.
func (s *sifter) takeFindings(withRepeats bool) {
	if s.needsProbe {
		s.table.Probe(s.keys.Keys[s.firstKey:], s.batch.position)
	}
	shown := s.plan.Shown
	for i := range s.pending {
		c := &s.pending[i]
		isRepeat := c.key == noKey || c.key != unclaimed && s.keys.Keys[c.key].IsRepeat()
		// A first occurrence is taken even if it is not shown, to be counted and accounted for.
		if !isRepeat || withRepeats && shown.Has(c.reason.OfRepeat().Status()) {
			s.take(c)
		}
	}
}

func (s *sifter) take(c *pendingHit) {
	b := s.batch
	f := b.newFinding()
	b.store = s.copyOut(&f.row, b.store, c.hit)
	if len(b.store) > s.mostCopied {
		b.shareText(&f.row.Match, int(f.row.Shift), &s.plan.Input)
	}
	f.row.IsNormal = c.isNormal
	f.reason = c.reason
	f.key = c.key
	if len(s.facts) > 0 {
		f.row.Facts = b.keepFacts(&s.facts[c.hit])
	}
}

// copyOut fills a finding from a hit, with the secrets around it. Its text goes to the end of store, which is returned.
func (s *sifter) copyOut(f *rows.Finding, store []byte, index int32) []byte {
	hit, needs := &s.hits[index], s.plan.Schema.Needs()
	if isEndKnown := s.plan.Rules.Lines || s.plan.Records.SearchesValues; !isEndKnown && needs.Has(column.NeedsMatch) {
		hit.End = s.finder.end(hit)
	}
	store = f.Take(store, s.batch.chunk.Text, hit, needs)
	if s.secrets != nil {
		s.secrets.Locate(f, hit)
	}
	if len(s.facts) > 0 {
		f.AddSecrets(s.facts[index].secretCells)
	}
	return store
}

// isInSecret reports whether a hit's host is a part of a secret.
func (s *sifter) isInSecret(hit int32) bool {
	var f rows.Finding
	s.scratch = s.copyOut(&f, s.scratch[:0], hit)
	return f.IsHostSecret()
}

// timesOf returns the span of the times of the hits from start up to end.
func (s *sifter) timesOf(start, end int32) (times record.TimeSpan) {
	for i := start; i < end; i++ {
		t := int64(s.facts[i].time)
		times = times.Join(record.TimeSpan{Earliest: t, Latest: t})
	}
	return times
}
