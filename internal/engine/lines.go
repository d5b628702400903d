package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
)

// A lineSearcher is --lines under --deny. A line may hold a denied host although it does not
// parse as that host, so discovery runs too, and what else it finds follows the line's own hit.
type lineSearcher struct {
	lexer  *lex.Lexer
	parser *parse.Parser

	found  []lex.Hit // by discovery in the chunk in hand
	hosts  []byte    // theirs
	merged []lex.Hit
}

func newLineSearcher(config lex.Config, parser *parse.Parser) *lineSearcher {
	config.WithinLines = true
	return &lineSearcher{lexer: lex.New(config), parser: parser}
}

// scan passes the window's hits to visit, and returns the number of LFs in its own part.
func (s *lineSearcher) scan(w lex.Window, visit func([]lex.Hit)) (lines int) {
	s.found, s.hosts = s.found[:0], s.hosts[:0]
	s.lexer.Scan(w, s.keep)
	found := s.found
	return s.parser.Lines(w.Text, w.From, w.To, func(wholeLines []lex.Hit) {
		s.merged = s.merged[:0]
		for _, whole := range wholeLines {
			s.merged = append(s.merged, whole)
			for ; len(found) > 0 && found[0].Line <= whole.Line; found = found[1:] {
				if !bytes.EqualFold(found[0].Host, whole.Host) {
					s.merged = append(s.merged, found[0])
				}
			}
		}
		visit(s.merged)
	})
}

// keep copies hits, which are the lexer's only until its next batch.
func (s *lineSearcher) keep(hits []lex.Hit) {
	for _, h := range hits {
		h.End = int32(s.lexer.End(&h))
		s.hosts = append(s.hosts, h.Host...)
		h.Host = s.hosts[len(s.hosts)-len(h.Host):]
		s.found = append(s.found, h)
	}
}
