package engine

import (
	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/record"
)

// dropKnownHidden drops the hits in hand that a baseline's hidden keys let pass. Such a key
// covers its host only where that is hidden, so this is no verdict that could be cached.
func (s *sifter) dropKnownHidden() {
	kept := 0
	for i := range s.hits {
		if s.isKnownHidden(int32(i)) {
			continue
		}
		s.hits[kept] = s.hits[i]
		if len(s.contexts) > 0 {
			s.contexts[kept] = s.contexts[i]
		}
		if len(s.facts) > 0 {
			s.facts[kept] = s.facts[i]
		}
		kept++
	}
	s.hits = s.hits[:kept]
}

func (s *sifter) isKnownHidden(hit int32) bool {
	h, context := &s.hits[hit], s.contextOf(hit)
	if s.drops(h, context) {
		return false
	}
	verdict := s.judge.Judge(h.Host, context)
	if verdict.Gate != record.BaselineGate || !s.isHidden(hit) {
		return false
	}
	if s.hiddenKeys == nil {
		s.hiddenKeys = baseline.HiddenKeys{}
	}
	return s.plan.Rules.Baseline.Has(s.hiddenKeys.Of(verdict.NewKey))
}
