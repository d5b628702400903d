package lex

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

// withRepeatedURLs puts a few URLs into a text again and again, at any place.
func withRepeatedURLs(rng *rand.Rand, text []byte) (with []byte) {
	urls := []string{" http://a.example.com/", "=https://a.example.com?", `"https://b.org"`, "(HTTP://c.org)", "/https://b.org.uk "}
	for len(text) > 0 {
		size := min(rng.IntN(120), len(text))
		with = append(append(with, text[:size]...), urls[rng.IntN(len(urls))]...)
		text = text[size:]
	}
	return with
}

// scanRemembering is scanInPieces for a lexer that is told of every hit. A Repeat is found without a hit.
func scanRemembering(config Config, text []byte, size int) (all []found) {
	config.List = trie.Default()
	l, lines, hosts := New(config), 0, []string{"no key is 0"}
	l.OnRepeats = func(repeats []Repeat) {
		for _, r := range repeats {
			all = append(all, found{host: hosts[r.Key], kind: record.URL, at: int(r.Anchor), line: lines + int(r.Line)})
		}
	}
	for from := 0; from < len(text); from += size {
		lines += l.Scan(Window{Text: text, From: from, To: min(from+size, len(text))}, func(hits []Hit) {
			for i := range hits {
				all = append(all, foundOf(l, hits[i], lines))
				l.Remember(&hits[i], uint64(len(hosts)))
				hosts = append(hosts, string(hits[i].Host))
			}
		})
	}
	return all
}

func TestARepeatStandsForJustTheHitThatItReplaces(t *testing.T) {
	byAnchor := func(a, b found) int { return a.at - b.at }
	repeats := 0
	for seed := range *seeds {
		rng, config, text := randomCase(seed)
		config.Modes &= Schemes | WWW | Relative
		config.Portable = rng.IntN(2) == 0
		text = withRepeatedURLs(rng, text)
		size := []int{BlockSize, 100 + rng.IntN(3000)}[rng.IntN(2)]
		want, _ := scanInPieces(config, text, size)
		got := scanRemembering(config, text, size)
		slices.SortStableFunc(want, byAnchor)
		slices.SortStableFunc(got, byAnchor)
		for i := range min(len(got), len(want)) {
			if got[i].hit == "" {
				want[i].hit = ""
				repeats++
			}
		}
		if diff := difference(text, got, want); diff != "" {
			t.Fatalf("seed %d, %+v, pieces of %d, %s", seed, config, size, diff)
		}
	}
	if repeats < int(*seeds) {
		t.Errorf("only %d repeats", repeats)
	}
}
