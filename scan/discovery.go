package scan

import (
	"cmp"

	"github.com/domscan/domscan/internal/gate"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// denyModes are those in which --allow looks beside a --deny, without --find and without a baseline.
const denyModes = gate.Modes

// discovers reports whether some modes look for more candidates, and do not only decode them.
func discovers(modes lex.Modes) bool { return modes&^lex.Defanged != 0 }

func (s *Scanner) compileLexer(o *Options) error {
	modes := s.settings.Find
	if o.Base != "" {
		modes |= lex.Relative
	}
	if o.Lines && !o.NoDecode {
		modes |= lex.Defanged
	}
	s.plan.Lexer = lex.Config{
		Modes: modes, NoDecode: o.NoDecode, Delimiter: o.Delimiter, HasBase: o.Base != "",
		List: cmp.Or(o.SuffixList, trie.Default()), Portable: !simd.Enabled(),
	}
	return nil
}

// compileGate comes last, since it needs the patterns.
func (s *Scanner) compileGate(*Options) error {
	plan := &s.plan
	if plan.Rules.Deny != nil {
		plan.Gate = gate.New(plan.Rules.Deny, plan.Lexer)
	}
	// For URLs and emails alone, the lexer is as fast as a prefilter. A relative URL has no host to be found by.
	isMatchOnly := plan.Rules.Match != nil && plan.Gate == nil && plan.Rules.Base == nil && plan.Lexer.Modes&lex.Encoded == 0
	if isMatchOnly && plan.Lexer.Modes&(lex.WWW|lex.Bare|lex.IPs|lex.Defanged) != 0 {
		plan.Matched = gate.New(plan.Rules.Match, plan.Lexer)
	}
	if readsEveryLayer := plan.Gate != nil || plan.Lexer.Modes&lex.Encoded != 0; readsEveryLayer && !plan.Lexer.NoDecode {
		plan.Input.Chunks.IsBreak = isBreakInEveryView
	}
	return nil
}

func isBreakInEveryView(text []byte, i int) bool {
	return reading.IsBreak(text, i) && (text[i] != '\n' || lex.IsFinalLF(text, i))
}
