package scan

import (
	"cmp"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// denyModes are those of a --deny without --find, since an all-clear must be true.
const denyModes = lex.Schemes | lex.Bare | lex.IPs | lex.Defanged

// discovers reports whether some modes look for more candidates, and do not only decode them.
func discovers(modes lex.Modes) bool { return modes&^lex.Defanged != 0 }

func (s *Scanner) compileLexer(o *Options) error {
	modes := s.settings.Find
	if searchesLines := o.Lines && len(o.Deny) > 0; searchesLines && modes == 0 {
		modes = denyModes
	}
	if o.Base != "" {
		modes |= lex.Relative
	}
	if o.Lines && !o.NoDecode {
		modes |= lex.Defanged
	}
	s.plan.Lexer = lex.Config{
		Modes: modes, NoDecode: o.NoDecode, Delimiter: o.Delimiter, HasBase: o.Base != "",
		AllReadings: len(o.Deny) > 0,
		List:        cmp.Or(o.SuffixList, trie.Default()), Portable: !simd.Enabled(),
	}
	return nil
}
