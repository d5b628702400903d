package engine

import (
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// Where nothing but its count is wanted of a repeat, the sifter teaches the lexer the commonest hosts: see lex.Repeat.

// teaching is the part of a sifter that does this.
type teaching struct {
	lexer    *lex.Lexer      // nil if the plan needs every hit
	position dedupe.Position // of the last chunk, before which every host that was taught has come
	isOn     bool            // for that chunk
	toSkip   int             // repeats before the next that is taught
}

// teachEvery so many repeats, one is taught. So a common host is known soon, and a rare one seldom takes its place.
const teachEvery = 16

// teach sets a sifter that gets its hits straight from the finder to teach the lexer, if the plan allows that.
func (s *sifter) teach() {
	needsHits := s.filter != nil || s.withRepeats || s.plan.Rules.Baseline.HasHiddenKeys()
	if !needsHits && s.finder.isOnlyLexer() {
		s.teaching.lexer = s.finder.lexer
		s.teaching.lexer.OnRepeats = s.countTaught
	}
}

func (t *teaching) startChunk(b *batch) {
	t.isOn = t.lexer != nil && b.chunk.Content == chunk.Prose
	if t.lexer != nil && (!t.isOn || b.position < t.position) {
		t.lexer.Forget()
	}
	t.position = b.position
}

// teachSome takes hits, and what the repeat finder has made of them.
func (t *teaching) teachSome(hits []lex.Hit, found *repeatFinder) {
	if !t.isOn {
		return
	}
	for ; t.toSkip < len(found.repeats); t.toSkip += teachEvery {
		hit := found.repeats[t.toSkip]
		t.lexer.Remember(&hits[hit], uint64(found.hosts[hit].Known()))
	}
	t.toSkip -= len(found.repeats)
}

// countTaught takes the repeats that the lexer has known by itself.
func (s *sifter) countTaught(repeats []lex.Repeat) {
	s.batch.occurrences[record.NoReason] += int64(len(repeats))
	for i := 0; s.counts && i < len(repeats); i++ {
		s.keys.AddRepeat(dedupe.Known(repeats[i].Key), repeats[i].Line)
	}
}
