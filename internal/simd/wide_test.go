package simd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var wideFilter = NewFilter(slices.Concat(testPairs, []Pair{{First: "a9", Second: "x\x80", Third: "Z\xe3"}}), true)

// selects is the twin of markWide.
func (t *wideTables) selects(three []byte) bool {
	for bank := range t {
		buckets := uint8(0xFF)
		for place, c := range three {
			if entries := &t[bank][place]; c < utf8.RuneSelf {
				buckets &= entries.ascii[c]
			} else {
				buckets &= entries.high[c%64]
			}
		}
		if buckets != 0 {
			return true
		}
	}
	return false
}

var asciiFilter = func() *Filter {
	f := NewFilter(leadPairs, true)
	f.Prefer(slices.Concat(leadPairs, []Pair{{First: "a9", Second: "x", Third: "Z"}}))
	return f
}()

func checkWide(t *testing.T, text []byte) {
	t.Helper()
	checkKernel(t, wideFilter, text, wideFilter.wide.selects)
	checkKernel(t, asciiFilter, text, func(three []byte) bool {
		return three[0] < utf8.RuneSelf && asciiFilter.ascii.selects([]byte{three[0], three[1] & 0x7F, three[2] & 0x7F})
	})
}

func checkKernel(t *testing.T, f *Filter, text []byte, selects func(three []byte) bool) {
	t.Helper()
	n := max(len(text)-2, 0) &^ (Stride - 1)
	if !hasWide || n == 0 {
		return
	}
	var want []Anchor
	line := int32(0)
	for i, c := range text[:n] {
		if selects(text[i : i+3]) {
			want = append(want, Anchor{At: int32(i), Line: line})
		}
		if c == '\n' {
			line++
		}
	}
	marks, lines := f.Scan(text, n, make([]Mark, n/Stride+1))
	if got := f.Anchors(marks, Anchor{}, nil); !slices.Equal(got, want) || lines != int(line) {
		t.Fatalf("%q:\n got %v %d\nwant %v %d", text, got, lines, want, line)
	}
}

func TestTheWideKernelEqualsItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	text := make([]byte, 700)
	for range 200 {
		fill(rng, text)
		checkWide(t, text[rng.IntN(len(text)):])
	}
}

func TestWideTablesSelectEveryTripleAskedFor(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	someBytes := func() string {
		members := make([]byte, rng.IntN(4))
		fill(rng, members)
		return string(members)
	}
	pairs := make([]Pair, 3*maxBuckets)
	for i := range pairs {
		pairs[i] = Pair{First: someBytes() + "a", Second: someBytes(), Third: someBytes()}
	}
	tables, three := wideTablesOf(pairs, maxBuckets), make([]byte, 3)
	has := func(set string, c byte) bool { return set == "" || strings.IndexByte(set, c) >= 0 }
	for range 50_000 {
		fill(rng, three)
		isAskedFor := slices.ContainsFunc(pairs, func(p Pair) bool { return has(p.First, three[0]) && has(p.Second, three[1]) && has(p.Third, three[2]) })
		if isAskedFor && !tables.selects(three) {
			t.Fatalf("%q was missed", three)
		}
	}
}
