// Package plant writes random texts with hosts planted in them. A test then knows the
// right rows without knowing how to find them. The same seed gives the same text.
//
// A host (hosts.go) becomes a candidate of some kind (kinds.go), is hidden by
// escapes (escapes.go), and is put in a surrounding (phrases.go) among decoys
// (decoys.go). Some phrases have a shape of their own: the special forms (forms.go),
// the spellings of logs (logs.go), texts with two readings (readings.go) and hosts
// that give no row of their own (unlisted.go).
//
// Comments that start with "Left out" mark the corners in which
// the table has no one right reading, or picks another.
package plant

import (
	"math/rand/v2"
	"strings"
)

// An Item is a row that a scan with every mode on must give.
type Item struct {
	Offset int
	Type   Type
	Host   string // normalized; empty if the item is rejected
	Reason Reason
}

// A Text knows all that was planted in it.
type Text struct {
	Bytes []byte
	Items []Item

	mentioned []string // hosts that give no row of their own, for patterns to aim at
}

// Append adds other to the end of t.
func (t *Text) Append(other Text) {
	for _, item := range other.Items {
		item.Offset += len(t.Bytes)
		t.Items = append(t.Items, item)
	}
	t.mentioned = append(t.mentioned, other.mentioned...)
	t.Bytes = append(t.Bytes, other.Bytes...)
}

// Mentioned returns the hosts that give no row of their own.
func (t *Text) Mentioned() []string { return t.mentioned }

func (t *Text) mention(h host) { t.mentioned = append(t.mentioned, h.normalized) }

func (t *Text) write(s string) { t.Bytes = append(t.Bytes, s...) }

// A Generator draws texts, and patterns for them.
type Generator struct {
	// NoDecode makes texts for a scan that leaves escapes as they are.
	NoDecode bool

	rng   *rand.Rand
	names []host // those drawn so far, so that some repeat
}

// New returns a Generator that draws from rng.
func New(rng *rand.Rand) *Generator { return &Generator{rng: rng} }

// Text returns at least size bytes of phrases and decoys. It may start and end with a candidate.
func (g *Generator) Text(size int) Text {
	var t Text
	t.Append(g.Phrase())
	for len(t.Bytes) < size {
		t.write(g.pick(" ", " ", " ", "\t", "\n", "\n", "\r\n"))
		switch {
		case g.oneIn(1000):
			t.write(g.prose(2*BlockSize + g.rng.IntN(BlockSize)))
		case g.oneIn(30):
			t.write(g.prose(64 + g.rng.IntN(400)))
		case g.oneIn(3):
			t.write(g.decoy())
		default:
			t.Append(g.Phrase())
		}
	}
	return t
}

// BlockSize is how many bytes the lexer takes at a time.
const BlockSize = 16 << 10

// PlaceAt adds plain words to t, and then the phrase so that it starts at offset.
// The offset must be at least two bytes past the end of t.
func (g *Generator) PlaceAt(t *Text, offset int, phrase Text) {
	t.write(" " + g.prose(offset-len(t.Bytes)-2) + g.pick(" ", "\n"))
	t.Append(phrase)
}

func (g *Generator) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func (g *Generator) pick(choices ...string) string { return pickFrom(g, choices) }

func pickFrom[T host | kind | escape | form | reading | string](g *Generator, choices []T) T {
	return choices[g.rng.IntN(len(choices))]
}

// maybe returns one of the choices a third of the time, and otherwise "".
func (g *Generator) maybe(choices ...string) string {
	if g.oneIn(3) {
		return g.pick(choices...)
	}
	return ""
}

// draw returns n characters of an ASCII alphabet.
func (g *Generator) draw(alphabet string, n int) string {
	var s strings.Builder
	for range n {
		s.WriteByte(alphabet[g.rng.IntN(len(alphabet))])
	}
	return s.String()
}
