package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var testPairs = []Pair{{First: "@", Second: ""}, {First: ":", Second: "/%"}, {First: "\xe3", Second: "\x80"}, {First: ".", Second: "abz"}}

// leadPairs have the form that markLead takes.
var leadPairs = []Pair{{First: "@", Second: ""}, {First: "%", Second: ""}, {First: ":", Second: "/%"}, {First: ":", Second: "a"}}

// plainScan is the byte-at-a-time twin of Filter.Scan.
func plainScan(f *Filter, text []byte, n int) (marks []Mark, lines int) {
	for offset := 0; offset < n; offset += Stride {
		mark := Mark{Offset: uint32(offset), Lines: uint32(lines)}
		for i := offset; i < min(n, offset+Stride); i++ {
			var next byte
			if i+1 < len(text) {
				next = text[i+1]
			}
			if f.first[text[i]]&f.second[next] != 0 {
				mark.Selected |= 1 << (i - offset)
			}
			if text[i] == '\n' {
				mark.Newlines |= 1 << (i - offset)
				lines++
			}
		}
		if mark.Selected != 0 {
			marks = append(marks, mark)
		}
	}
	return marks, lines
}

func fill(rng *rand.Rand, text []byte) {
	const common = "@:/%.a\n\xe3\x80 x-Z9_"
	for i := range text {
		if text[i] = byte(rng.Uint32()); rng.IntN(3) > 0 {
			text[i] = common[rng.IntN(len(common))]
		}
	}
}

func checkScan(t *testing.T, text []byte, n int) {
	t.Helper()
	for i, f := range scanners {
		if (f.lead != nil) != (i == 2) {
			t.Fatalf("filter %d has the wrong kernel", i)
		}
		got, gotLines := f.Scan(text, n, make([]Mark, n/Stride+1))
		want, wantLines := plainScan(f, text, n)
		if !slices.Equal(got, want) || gotLines != wantLines {
			t.Fatalf("filter %d, %q[:%d]:\n got %v %d\nwant %v %d", i, text, n, got, gotLines, want, wantLines)
		}
	}
}

var scanners = []*Filter{NewFilter(testPairs, false), narrowFilter(testPairs), NewFilter(leadPairs, true), NewFilter(manyPairs, false), narrowFilter(manyPairs)}

// narrowFilter returns one that takes no kernel of AVX-512.
func narrowFilter(pairs []Pair) *Filter {
	f := NewFilter(pairs, true)
	f.wide = nil
	return f
}

// manyPairs fill both banks.
var manyPairs = slices.Concat(testPairs, []Pair{{First: "\n.:a", Second: "\n/:h"}})

func TestScanAtEveryAlignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	buffer := make([]byte, 300)
	for align := range Stride {
		fill(rng, buffer)
		for n := range 200 {
			checkScan(t, buffer[align:align+n+n%2], n)
		}
	}
}

func TestFilterSelectsEveryPairAskedFor(t *testing.T) {
	pairs := slices.Clone(testPairs)
	for _, c := range "ABCdef012#$" { // more pairs than buckets
		pairs = append(pairs, Pair{First: string(c), Second: string(c + 1)})
	}
	f := NewFilter(pairs, true)
	for _, p := range pairs {
		for second := range 256 {
			if p.Second != "" && strings.IndexByte(p.Second, byte(second)) < 0 {
				continue
			}
			if marks, _ := f.Scan([]byte{p.First[0], byte(second)}, 1, make([]Mark, 1)); len(marks) != 1 {
				t.Errorf("%q then %q was missed", p.First, byte(second))
			}
		}
	}
	if marks, _ := NewFilter(testPairs, true).Scan([]byte("12:30 a.1"), 9, make([]Mark, 1)); len(marks) != 0 {
		t.Errorf("plain text was selected: %v", marks)
	}
}

func BenchmarkScan(b *testing.B) {
	text := bytes.Repeat([]byte("10:11:50 INFO fetched the index from https://example.com/ in 12 ms, all done and well, next is the build of part two of nine, go\n"), 128)
	marks := make([]Mark, len(text)/Stride+1)
	for name, f := range map[string]*Filter{
		"path=lead": NewFilter(leadPairs, true), "path=vector": NewFilter(testPairs, true), "path=portable": NewFilter(testPairs, false),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				f.Scan(text, len(text), marks)
			}
		})
	}
}
