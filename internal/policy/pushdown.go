package policy

import (
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
)

// Prefilter pushes the rules down to the lexer: it wants at least every candidate that
// they keep. It is nil if the rules allow no such shortcut.
func (r *Rules) Prefilter() *lex.Prefilter {
	if r.Base != nil { // a relative URL has a host that is not in the text
		return nil
	}
	keepsOnlyDenied := r.Allow == nil && r.Baseline == nil
	if keepsOnlyDenied {
		if p := prefilterOf(r.Deny); p != nil {
			return p
		}
	}
	if p := prefilterOf(r.Match); p != nil {
		return p
	}
	if r.Kinds != 0 && r.Kinds&^record.SetOf(record.URL, record.Email) == 0 {
		return lex.URLsAndEmails()
	}
	return nil
}

// prefilterOf returns nil unless every pattern is a name that a prefilter can tell.
// An address has too many spellings, such as http://0xC0000201/.
func prefilterOf(set *pattern.Set) *lex.Prefilter {
	if set == nil || set.HasAddresses() {
		return nil
	}
	p := lex.NewPrefilter(set.Len())
	for name := range set.NormalNames() {
		if !p.Add(name) {
			return nil
		}
	}
	return p
}
