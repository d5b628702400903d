package engine

import (
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// A pendingHit may become a finding.
type pendingHit struct {
	hit      int32
	key      int32 // its index in sifter.keys, or noKey or unclaimed
	reason   record.Reason
	isNormal bool // see rows.Finding
	isOpen   bool // its row shows only its host, which is known to be no secret
}

// These stand in for a key's index.
const (
	noKey     = -1 // the key is known to have come before
	unclaimed = -2 // the hit becomes a row, but leaves its key to a later one
)

// takeFindings copies out the pending hits that may be printed.
func (s *sifter) takeFindings() {
	if s.needsProbe {
		s.table.Probe(s.keys.Keys[s.firstKey:], s.batch.position)
	}
	shown := s.plan.Shown
	for i := range s.pending {
		c := &s.pending[i]
		isRepeat := c.key == noKey || c.key != unclaimed && s.keys.Keys[c.key].IsRepeat()
		// A first occurrence is taken even if it is not shown, to be counted and accounted for.
		if !isRepeat || s.withRepeats && shown.Has(c.reason.OfRepeat().Status()) {
			s.take(c)
		}
	}
}

func (s *sifter) take(c *pendingHit) {
	b := s.batch
	// Matches with escapes may be nested in one another, and then share their text.
	if c.isNormal && s.plan.HasPlainRows && s.hits[c.hit].Via == 0 {
		s.takePlain(c)
		return
	}
	f := b.newFullFinding(c.key, c.reason)
	if c.isOpen {
		s.findEnd(&s.hits[c.hit])
		b.store = f.Take(b.store, b.chunk.Text, &s.hits[c.hit], column.NeedsMatch)
	} else {
		b.store = s.copyOut(f, b.store, c.hit)
	}
	if len(b.store) > s.mostCopied {
		b.shareText(&f.Match, int(f.Shift), &s.plan.Input)
	}
	f.IsNormal = c.isNormal
	if len(s.facts) > 0 {
		f.Facts = b.keepFacts(&s.facts[c.hit])
	}
}

func (s *sifter) findEnd(hit *lex.Hit) {
	if isEndKnown := s.plan.Rules.Lines || s.plan.Records.SearchesValues; !isEndKnown {
		hit.End = s.finder.end(hit)
	}
}

// copyOut fills a finding from a hit, with the secrets around it. Its text goes to the end of store, which is returned.
func (s *sifter) copyOut(f *rows.Finding, store []byte, index int32) []byte {
	hit, needs := &s.hits[index], s.plan.Schema.Needs()
	if needs.Has(column.NeedsMatch) {
		s.findEnd(hit)
	}
	store = f.Take(store, s.batch.chunk.Text, hit, needs)
	if needs.Has(column.NeedsSecrets) {
		s.locateSecrets(f, index)
	}
	return store
}

func (s *sifter) locateSecrets(f *rows.Finding, hit int32) {
	s.secrets.Locate(f, &s.hits[hit])
	if len(s.facts) > 0 {
		s.secrets.MaskCells(f, &s.hits[hit], s.facts[hit].secretCells)
	}
}

// isHidden reports whether the host of the hit that was judged last must not be shown.
func (s *sifter) isHidden(hit int32) bool {
	var f rows.Finding
	s.findEnd(&s.hits[hit])
	s.scratch = f.Take(s.scratch[:0], s.batch.chunk.Text, &s.hits[hit], column.NeedsMatch)
	s.locateSecrets(&f, hit)
	return f.Match.HidesHost(&s.judge.Host, s.plan.Rules.List)
}
