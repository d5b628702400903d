package lex

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

var seeds = flag.Uint64("seeds", 128, "how many random texts the paths are compared on")

// A found is a hit as the later stages see it.
type found struct {
	hit  string
	host string
	kind record.Kind
	at   int
	line int
}

// foundOf takes a hit of a piece that starts on a line.
func foundOf(l *Lexer, h Hit, line int) found {
	h.End = int32(l.End(&h))
	h.Line += int32(line)
	h.ends, h.isUsualURL = 0, false
	host := string(h.Host)
	h.Host, h.Decoded = nil, nil
	return found{fmt.Sprintf("%q %+v", host, h), host, h.Kind, int(h.Anchor), int(h.Line)}
}

// scanInPieces returns a text's hits, and its number of LFs.
func scanInPieces(config Config, text []byte, size int) (all []found, lines int) {
	config.List = trie.Default()
	l := New(config)
	for from := 0; from < len(text); from += size {
		lines += l.Scan(Window{Text: text, From: from, To: min(from+size, len(text))}, func(hits []Hit) {
			for _, h := range hits {
				all = append(all, foundOf(l, h, lines))
			}
		})
	}
	return all, lines
}

func difference(text []byte, got, want []found) string {
	got, want = append(got, found{at: len(text)}), append(want, found{at: len(text)})
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			at := min(got[i].at, want[i].at)
			return fmt.Sprintf("near %q:\n got %s\nwant %s", text[max(at-70, 0):min(at+40, len(text))], got[i].hit, want[i].hit)
		}
	}
	return ""
}

// randomCase gives each set of modes in turn, and a text for it.
func randomCase(seed uint64) (*rand.Rand, Config, []byte) {
	rng := rand.New(rand.NewPCG(seed, 11))
	config := Config{
		Modes: Modes(seed % uint64(Encoded)), NoDecode: rng.IntN(8) == 0, HasBase: rng.IntN(4) == 0,
		Delimiter: "\x00\x00\x00\x00\x00\x00\x00\x00,| =_"[rng.IntN(13)],
	}
	text := slices.Concat(testkit.Text(rng, 8000, true), testkit.Tokens(rng, 12_000))
	if rng.IntN(16) == 0 {
		text = append(text, testkit.Text(rng, 40_000, false)...)
	}
	return rng, config, text
}

func TestEveryPathGivesTheSameHits(t *testing.T) {
	for seed := range *seeds {
		rng, config, text := randomCase(seed)
		comparePaths(t, seed, rng, config, text)
	}
}

func comparePaths(t *testing.T, seed uint64, rng *rand.Rand, config Config, text []byte) {
	t.Helper()
	config.Path = EveryByte
	want, wantLines := scanInPieces(config, text, len(text))
	if len(want) < 10 {
		t.Fatalf("seed %d: only %d hits", seed, len(want))
	}
	for _, path := range []Path{Fastest, OnlyGeneral} {
		for _, portable := range []bool{false, true} {
			config.Path, config.Portable = path, portable
			size := []int{len(text), 700 + rng.IntN(3000)}[rng.IntN(2)]
			got, lines := scanInPieces(config, text, size)
			if diff := difference(text, got, want); diff != "" || lines != wantLines {
				t.Fatalf("seed %d, %+v, pieces of %d, %d of %d lines, %s", seed, config, size, lines, wantLines, diff)
			}
		}
	}
}

func TestOnlyTokensOfTheRightShapeAreEvents(t *testing.T) {
	config := Config{Modes: Bare | IPs}
	s := newLexer(config).scanner
	for text, want := range map[string]string{
		"12:30:45 19/May/2015:21:05:17 v1.2 3.14.15 1700000000.123 end. a-b": "",
		"a.b x.min.js 10.0.0.1 32.0.1700.107":                                "b s 1",
		"::1 1:2:3:4:5 http://x @ 1.2é":                                      ": : : @ \xc3",
	} {
		for align := range simd.Stride {
			padded := []byte(strings.Repeat(" ", align) + text + "\n")
			events, _ := s.scan(padded, 0, len(padded), 0)
			var got []string
			for _, e := range events {
				got = append(got, string(padded[e.At:e.At+1]))
			}
			if strings.Join(got, " ") != want {
				t.Fatalf("%q at %d: events at %q, want %q", text, align, got, want)
			}
		}
	}
}

func TestAPaddedSoftBreakMayBeCutAnywhere(t *testing.T) {
	for _, padding := range []string{" \n", "\t \r\n", " \t\n"} {
		text := []byte(strings.Repeat("a ", 35) + "www.=" + padding + "example.com and more\n")
		config := Config{Modes: Bare | Defanged}
		want, _ := scanInPieces(config, text, len(text))
		for size := 1; size < len(text); size++ {
			if got, _ := scanInPieces(config, text, size); len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("%q in pieces of %d: %s", padding, size, difference(text, got, want))
			}
		}
	}
}
