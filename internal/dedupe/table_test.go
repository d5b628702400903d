package dedupe

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
)

func keyOf(text string) *Key {
	var key Key
	key.Set(0, []byte(text))
	return &key
}

// The table grows well past the Go heap's share here, so this also tests the mapped blocks against a map.
func TestTheLowestPositionWinsInAnyOrder(t *testing.T) {
	const chunks, keysEach = 40, 8000
	rng := rand.New(rand.NewPCG(6, 6))
	table := New(CountsAndLast)
	type total struct {
		first, last Position
		count       int64
	}
	want, keys, entries := map[string]total{}, make([][]string, chunks), make([][]Entry, chunks)
	for c := range keys {
		for range keysEach {
			n := rng.IntN(200_000)
			key := strings.Repeat("x", n%60) + fmt.Sprint(n) // every length around a word and a block
			keys[c] = append(keys[c], key)
			if want[key].count == 0 {
				want[key] = total{first: Position(c + 1)}
			}
			want[key] = total{want[key].first, Position(c + 1), want[key].count + 1}
		}
	}
	var workers sync.WaitGroup
	for _, c := range rng.Perm(chunks) {
		workers.Go(func() {
			var batch KeyList
			for _, key := range keys[c] {
				batch.Add(keyOf(key))
				batch.Tallies = append(batch.Tallies, Tally{Count: 1})
			}
			table.Probe(batch.Keys, Position(c+1)) // while others write
			for i, key := range keys[c] {
				if batch.Keys[i].IsRepeat() && want[key].first > Position(c) {
					t.Errorf("%s was taken for a repeat in chunk %d", key, c+1)
				}
			}
			var err error
			if entries[c], err = table.Enter(&batch, Position(c+1), nil); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
	var again KeyList
	for _, key := range keys[chunks/2] {
		again.Add(keyOf(key))
	}
	table.Probe(again.Keys, chunks/2+1)
	missed := 0
	for i, key := range keys[chunks/2] {
		if again.Keys[i].IsRepeat() != (want[key].first <= chunks/2) {
			missed++
		}
	}
	if missed > 2 { // it gives up where another key has the same hash bits
		t.Errorf("Probe was wrong on %d of %d keys", missed, keysEach)
	}
	firsts := 0
	for c := range keys {
		for i, entry := range entries[c] {
			if at := Position(c + 1); table.IsFirstAt(entry, at) {
				firsts++
				if got := table.Total(entry); (total{at, got.Last, got.Count}) != want[keys[c][i]] || string(table.Text(entry)) != keys[c][i] {
					t.Fatalf("%s: first %d, last %d, %d times; want %v", keys[c][i], at, got.Last, got.Count, want[keys[c][i]])
				}
			}
		}
	}
	if table.Close(); firsts != len(want) {
		t.Errorf("%d firsts for %d keys", firsts, len(want))
	}
}

func TestRepeatsAreTalliedInTheirRecords(t *testing.T) {
	table := New(CountsAndLast)
	defer table.Close()
	var first KeyList
	first.Add(keyOf("a.example.com"))
	first.Tallies = []Tally{{Count: 2, LastLine: 9}}
	entries, err := table.Enter(&first, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, at := range []Position{3, 2} { // the later chunk is entered first
		keys := []Key{*keyOf("a.example.com")}
		table.Probe(keys, at)
		var repeats KeyList
		repeats.AddRepeat(keys[0].Known(), int32(at)+4)
		repeats.AddRepeat(keys[0].Known(), int32(at))
		if _, err := table.Enter(&repeats, at, nil); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := table.Total(entries[0]), (Total{Count: 6, Last: 3, LastLine: 7}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryByteOfAKeyCounts(t *testing.T) {
	for n := range 100 {
		text := bytes.Repeat([]byte("a"), n)
		var key, other Key
		key.Set(1, text)
		stored := make([]byte, wordSize*key.storedWords())
		if key.StoreIn(stored); !key.IsStoredIn(string(stored)) {
			t.Errorf("a key of %d bytes differs from itself", n)
		}
		differs := func(tag uint8, text []byte) {
			if other.Set(tag, text); other.IsStoredIn(string(stored)) || other.hash == key.hash {
				t.Errorf("tag %d, %q was taken for %d a's", tag, text, n)
			}
		}
		differs(2, text)
		differs(1, append(bytes.Clone(text), 0))
		for i := range n {
			changed := bytes.Clone(text)
			changed[i]++
			differs(1, changed)
		}
	}
}

func BenchmarkEnter(b *testing.B) {
	table := New(NoTallies)
	defer table.Close()
	batches := make([]KeyList, 512)
	for i := range len(batches) * 2048 {
		batches[i/2048].Add(keyOf(fmt.Sprintf("h%d.example.com", i)))
	}
	var entries []Entry
	for i := 0; b.Loop(); i++ {
		var err error
		if entries, err = table.Enter(&batches[i%len(batches)], Position(i+1), entries); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(2048*b.N), "ns/key")
}
