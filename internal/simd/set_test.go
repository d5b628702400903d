package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const nameBytes = "abcdefghijklmnopqrstuvwxyz0123456789.-_"

func plainSpan(members string, text []byte) (n int) {
	for n < len(text) && strings.IndexByte(members, text[n]) >= 0 {
		n++
	}
	return n
}

func checkSet(t *testing.T, members string, text []byte) {
	t.Helper()
	var wantMembers, wantDots uint64
	for i, c := range text[:min(len(text), Window)] {
		wantMembers |= uint64(plainSpan(members, []byte{c})) << i
		wantDots |= uint64(plainSpan(".", []byte{c})) << i
	}
	for _, vector := range []bool{false, true} {
		s := NewSet(members, vector)
		if got, want := s.Span(text), plainSpan(members, text); got != want {
			t.Fatalf("vector %v, %q: span %d, want %d", vector, text, got, want)
		}
		if len(text) < Window {
			continue
		}
		if got, dots := s.Match((*[Window]byte)(text)); got != wantMembers || dots != wantDots {
			t.Fatalf("vector %v, %q: got %x %x, want %x %x", vector, text, got, dots, wantMembers, wantDots)
		}
	}
}

func TestSetsOnEveryByteAtEveryAlignment(t *testing.T) {
	buffer := make([]byte, 512)
	for i := range buffer {
		buffer[i] = byte(i)
	}
	for _, members := range []string{nameBytes, "", "\x00\x7f", string(buffer[:0x80])} {
		for start := range len(buffer) - Window {
			checkSet(t, members, buffer[start:start+Window])
		}
	}
}

func TestSpanOfEveryLength(t *testing.T) {
	for n := range 3 * Window {
		text := slices.Concat(bytes.Repeat([]byte("a"), n), []byte(" "), bytes.Repeat([]byte("a"), 2*Window))
		for _, end := range []int{n / 2, n, n + 1, len(text)} {
			checkSet(t, nameBytes, text[:end])
			checkSet(t, nameBytes, text[:end:end])
		}
	}
}

func checkAnchors(t *testing.T, text []byte, from, to int) {
	t.Helper()
	const firstLine = -3
	f := narrowFilter(testPairs)
	var want []Anchor
	for i := from; i < to; i++ {
		isWanted := text[i] == '@' || bytes.HasPrefix(append(text[i:len(text):len(text)], "//"...), []byte("://")) || i == 0 || text[i-1] == 'a'
		if marks, _ := plainScan(f, text[i:], 1); len(marks) > 0 && isWanted {
			run := min(plainSpan(nameBytes, text[min(i+RunStart, len(text)):]), Window)
			want = append(want, Anchor{At: int32(i), Line: int32(firstLine + bytes.Count(text[from:i], []byte("\n"))), Run: uint16(run)})
		}
	}
	marks, _ := f.Scan(text[from:], to-from, make([]Mark, (to-from)/Stride+2))
	for _, vector := range []bool{false, true} {
		shortlist := &Shortlist{Runs: *NewSet(nameBytes, vector)}
		shortlist.Add("", Pair{First: "@"})
		shortlist.Add("", Pair{First: ":", Second: "/", Third: "/"})
		shortlist.Add("a", Pair{})
		got := NewFilter(testPairs, vector).Shortlisted(shortlist, text, marks, Anchor{At: int32(from), Line: firstLine}, make([]Anchor, to-from+Stride))
		if !slices.Equal(got, want) {
			t.Fatalf("vector %v, %q[%d:%d]:\n got %v\nwant %v", vector, text, from, to, got, want)
		}
	}
}

func TestAnchorsAtEveryAlignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	text := make([]byte, 600)
	for from := range 2 * Stride {
		fill(rng, text)
		copy(text[rng.IntN(300):], "://"+strings.Repeat("x", from)) // runs of every length
		checkAnchors(t, text, from, from+rng.IntN(400))
	}
}

func TestIndexAndLastIndex(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	const members = "\n Z"
	for _, s := range []*Set{NewSet(members, true), NewSet(members, false)} {
		for range 2000 {
			text := bytes.Repeat([]byte("a"), 400)
			for range rng.IntN(4) {
				text[rng.IntN(len(text))] = members[rng.IntN(len(members))]
			}
			text = text[:rng.IntN(len(text))]
			from := rng.IntN(len(text) + 1)
			first := from + bytes.IndexAny(append(bytes.Clone(text[from:]), ' '), members)
			last := from + bytes.LastIndexAny(text[from:], members)
			if s.Index(text, from) != first || s.LastIndex(text, from) != last {
				t.Fatalf("%q from %d: %d and %d, want %d and %d", text, from, s.Index(text, from), s.LastIndex(text, from), first, last)
			}
		}
	}
}
