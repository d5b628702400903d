package scan

import "github.com/domscan/domscan/internal/lex"

// ForcePath makes the lexer take one of its paths, and perhaps do without its prefilter.
func (s *Scanner) ForcePath(path lex.Path, portable, prefilter bool) {
	s.plan.Lexer.Path = path
	s.plan.Lexer.Portable = s.plan.Lexer.Portable || portable
	if !prefilter {
		s.plan.Lexer.Prefilter = nil
	}
}

// HasPrefilter reports whether the rules were pushed down to the lexer.
func (s *Scanner) HasPrefilter() bool { return s.plan.Lexer.Prefilter != nil }
