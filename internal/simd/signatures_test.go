package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASignatureIsTheLabelAndTwoMoreBytes(t *testing.T) {
	s := NewSignatures(2)
	s.Add([]byte("evil.com"), len("evil"))
	s.Add([]byte("averyverylonglabel.org"), len("averyverylonglabel"))
	for text, want := range map[string]bool{
		"evil.com": true, "a long line, then EVIL.CO": true, "x-evil.cow": true, "\xe9evil.com": true, "otherverylonglabel.org": true,
		"devil.com": false, "0evil.com": false, "vil.com": false, "evil.ca": false, "evil.c": false, "averyxerylonglabel.org": false,
	} {
		if got := s.Has([]byte(text), slices.Index([]byte(text), '.')); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

// checkSieve compares the kernel with its twin on every byte of text[from:to].
func checkSieve(t *testing.T, text []byte, from, to int) {
	t.Helper()
	for dotOffset := range 2 {
		sieve := Sieve{Signatures: NewSignatures(len(text)), DotOffset: dotOffset}
		sieve.Wanted.Add("%", "", "")
		sieve.Wanted.Add(":a", "/a", "\nZa")
		var anchors []Anchor
		for at := from; at < to; at++ {
			anchors = append(anchors, Anchor{At: int32(at), Line: int32(at / 3)})
			if at%5 == 0 {
				sieve.Signatures.Add(text, at)
			}
		}
		want := sieve.Keep(text, slices.Clone(anchors))
		sieve.Vector = true
		if got := sieve.Keep(text, anchors); !slices.Equal(got, want) {
			t.Fatalf("%q[%d:%d]:\n got %v\nwant %v", text, from, to, got, want)
		}
	}
}

func TestTheSieveKernelEqualsItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	text := make([]byte, 500)
	for range 100 {
		fill(rng, text)
		for i := range text { // so that some labels are long
			if i%64 < 40 && rng.IntN(12) > 0 {
				text[i] = "azAZ09"[rng.IntN(6)]
			}
		}
		checkSieve(t, text, BeforeDot, len(text)-AfterDot-1)
	}
}
