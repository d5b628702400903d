package scan

import "github.com/domscan/domscan/internal/lex"

// ForcePath makes the lexer and the gate take one of their paths.
func (s *Scanner) ForcePath(path lex.Path, portable bool) {
	s.plan.Lexer.Path = path
	s.plan.Lexer.Portable = s.plan.Lexer.Portable || portable
	_ = s.compileGate(nil) // which cannot fail
}

// ParseBothWays gives what the general path makes of a candidate, and what the short one does if it takes it.
func (s *Scanner) ParseBothWays(candidate string) (general, short Record, isPlain bool) {
	p, _ := s.spareParsers.Get().(*recordParser)
	if p == nil {
		p = s.newRecordParser()
	}
	defer s.spareParsers.Put(p)
	p.parseAny(&general, candidate)
	isPlain = p.allowsPlain && p.parsePlain(&short, candidate)
	return general, short, isPlain
}
