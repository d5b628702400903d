package engine

import (
	"math"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// The sifter teaches the lexer the commonest hosts (see lex.Repeat): those that the rules drop, and
// the repeats of which nothing but their count is wanted.

// teaching is the part of a sifter that does this.
type teaching struct {
	lexer     *lex.Lexer      // nil if the plan needs every hit
	position  dedupe.Position // of the last chunk, before which every host that was taught has come
	isOn      bool            // for that chunk
	wantsHits bool            // the plan needs the hits of repeats, so only dropped hosts are taught
	toSkip    int             // hits before the next that is taught
}

// teachEvery so many hits, one is taught. So a common host is known soon, and a rare one seldom takes its place.
const teachEvery = 16

// droppedKey is taught in the place of a dedupe.Known.
const droppedKey = math.MaxUint64

// teach sets a sifter that gets its hits straight from the finder to teach the lexer, if the plan allows that.
func (s *sifter) teach() {
	if s.filter == nil && s.finder.isOnlyLexer() {
		s.teaching.wantsHits = s.withRepeats || s.plan.Rules.Baseline.HasHiddenKeys()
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

// teachRepeats takes hits, and what the repeat finder has made of them.
func (t *teaching) teachRepeats(hits []lex.Hit, found *repeatFinder) {
	if !t.isOn || t.wantsHits {
		return
	}
	for ; t.toSkip < len(found.repeats); t.toSkip += teachEvery {
		hit := found.repeats[t.toSkip]
		t.lexer.Remember(&hits[hit], uint64(found.hosts[hit].Known()))
	}
	t.toSkip -= len(found.repeats)
}

// teachDropped takes a hit that the rules drop by its host.
func (t *teaching) teachDropped(h *lex.Hit) {
	switch {
	case !t.isOn:
	case t.toSkip > 0:
		t.toSkip--
	default:
		t.lexer.Remember(h, droppedKey)
		t.toSkip = teachEvery - 1
	}
}

// countTaught takes the hits that the lexer has known by itself.
func (s *sifter) countTaught(repeats []lex.Repeat) {
	kept := int64(0)
	for i := range repeats {
		if repeats[i].Key == droppedKey {
			continue
		}
		kept++
		if s.counts {
			s.keys.AddRepeat(dedupe.Known(repeats[i].Key), repeats[i].Line)
		}
	}
	s.batch.occurrences[record.NoReason] += kept
}
