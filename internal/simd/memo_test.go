package simd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// checkMemo puts in every other anchor of a text, with its place as its value, and recalls them all. It returns how many were known.
func checkMemo(t *testing.T, text []byte) (known int) {
	t.Helper()
	var anchors []Anchor
	for at := range max(len(text)-RunStart, 0) {
		anchors = append(anchors, Anchor{At: int32(at), Run: uint16(min(plainSpan(nameBytes, text[at+RunStart:]), Window))})
	}
	var m Memo
	for i := 1; i < len(anchors); i += 2 {
		m.Put(text, anchors[i], uint64(i))
	}
	inner := anchors[min(MemoLead, len(anchors)):max(len(text)+MemoLead-2*Window+1, min(MemoLead, len(anchors)))]
	plain, vector := slices.Clone(inner), slices.Clone(inner)
	m.Recall(text, plain)
	m.Vector = true
	m.Recall(text, vector)
	if !slices.Equal(vector, plain) {
		t.Fatalf("%q:\n got %v\nwant %v", text, vector, plain)
	}
	m.Recall(text, anchors)
	around := func(a Anchor) string { return string(text[a.At-MemoLead:][:memoFrame+a.Run]) }
	for _, a := range anchors {
		if a.Memo == 0 {
			continue
		}
		known++
		if put := anchors[m.Value(&a)]; around(a) != around(put) {
			t.Fatalf("%q was taken for %q", around(a), around(put))
		}
	}
	return known
}

func TestAMemoKnowsOnlyWhatWasPutIn(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 200 {
		var text []byte
		for range 30 {
			text = append(text, strings.Repeat("a", rng.IntN(2*Window)>>rng.IntN(4))...)
			text = append(text, "b/:\x00"[rng.IntN(4)])
		}
		if known := checkMemo(t, append(text, make([]byte, 3*Window)...)); known < 30 {
			t.Fatalf("%q: only %d anchors were known", text, known)
		}
	}
}

func TestAClearedMemoKnowsNothing(t *testing.T) {
	text := []byte(" https://example.org/" + strings.Repeat(" ", 2*Window))
	anchors := []Anchor{{At: MemoLead, Run: uint16(len("example.org"))}}
	m := Memo{Vector: true}
	m.Put(text, anchors[0], 1)
	m.Clear()
	m.Put(text, Anchor{At: Window / 4}, 2)
	if m.Recall(text, anchors); anchors[0].Memo != 0 {
		t.Errorf("it has the value %d", m.Value(&anchors[0]))
	}
}
