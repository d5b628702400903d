package simd

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
)

var (
	tokenPattern = regexp.MustCompile(`[\w.-]+`)
	nameShape    = regexp.MustCompile(`\.[A-Za-z_-]`)
	ipv4Shape    = regexp.MustCompile(`\.\d{0,3}\.\d{0,3}\.`)
)

// The plain twin here is a regular expression. The text has no colon, since those are selected where they only may matter.
func TestMarkTokensSelectsTheRightShapes(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	selected := 0
	for range 600 {
		var text []byte
		for size := rng.IntN(1000); len(text) < size; {
			text = append(text, bytes.Repeat([]byte{"....1111a_ \n"[rng.IntN(12)]}, []int{1, 1, 1, 1, 1, 1, 2, 3, 70}[rng.IntN(9)])...)
		}
		names, addresses := rng.IntN(2) == 0, rng.IntN(2) == 0
		var want []Anchor
		for _, span := range tokenPattern.FindAllIndex(text, -1) {
			if token := text[span[0]:span[1]]; names && nameShape.Match(token) || addresses && ipv4Shape.Match(token) {
				want = append(want, Anchor{At: int32(span[1] - 1), Line: int32(bytes.Count(text[:span[0]], []byte("\n")))})
			}
		}
		for _, vector := range []bool{false, true} {
			f := NewFilter([]Pair{{First: "@"}}, vector)
			marks, lines := markTokens(f, text, ShapesOf(names, addresses))
			got := f.Anchors(marks, Anchor{}, make([]Anchor, len(text)+Stride))
			if !slices.Equal(got, want) || lines != bytes.Count(text, []byte("\n")) {
				t.Fatalf("vector %v, %q:\n got %v\nwant %v", vector, text, got, want)
			}
		}
		selected += len(want)
	}
	if selected < 1000 {
		t.Errorf("only %d tokens were selected", selected)
	}
}

func markTokens(f *Filter, text []byte, shapes Shapes) ([]Mark, int) {
	var c Classes
	f.Classify(text, len(text)+1, &c)
	return f.MarkTokens(&c, len(text), shapes, make([]Mark, len(text)/Step+2))
}

func TestMarkTokensEqualsItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for _, size := range []int{191, 192, 193, 1000, 5000, MaxClassified - 1} {
		text := make([]byte, size)
		fill(rng, text)
		want, wantLines := markTokens(classifiers[0], text, ShapesOf(true, true))
		got, lines := markTokens(classifiers[1], text, ShapesOf(true, true))
		if !slices.Equal(got, want) || lines != wantLines || len(want) == 0 {
			t.Errorf("%d bytes:\n got %x\nwant %x", size, got, want)
		}
	}
}
