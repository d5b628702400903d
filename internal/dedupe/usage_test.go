package dedupe

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEachKeyIsChargedToItsLowestPosition(t *testing.T) {
	const chunks = 20
	rng := rand.New(rand.NewPCG(7, 7))
	table := New(NoTallies)
	defer table.Close()
	keys, want, seen := make([][]*Key, chunks), make([]Usage, chunks), map[string]bool{}
	for c := range keys {
		for range 2000 {
			n := rng.IntN(20_000)
			text := strings.Repeat("x", n%60) + fmt.Sprint(n)
			keys[c] = append(keys[c], keyOf(text))
			if !seen[text] {
				want[c] = want[c].Plus(Usage{1, int64(1 + (labelSize+len(text)+7)/8)})
			}
			seen[text] = true
		}
	}
	var list KeyList // one for all, as a worker has
	for _, c := range rng.Perm(chunks) {
		list.Reset()
		for _, key := range keys[c] {
			list.Add(key)
		}
		if _, err := table.Enter(&list, Position(c+1), nil); err != nil {
			t.Fatal(err)
		}
	}
	for c := range keys {
		if got := table.TakeFirsts(Position(c + 1)); got != want[c] {
			t.Errorf("chunk %d has %+v, want %+v", c+1, got, want[c])
		}
	}
	if len(table.firsts.at) > 0 {
		t.Errorf("the ledger still holds %v", table.firsts.at)
	}
}

func TestSlotsDoubleAtThreeQuarters(t *testing.T) {
	for keys, slots := range map[int64]int64{0: 0, 3072: 4096, 3073: 8192} {
		if got := (Usage{keys: keys}).Bytes(); got != wordSize*slots {
			t.Errorf("%d keys take %d bytes of slots, want %d", keys, got, wordSize*slots)
		}
	}
}
