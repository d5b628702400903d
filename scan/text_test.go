package scan_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func randomText(rng *rand.Rand) []byte {
	switch rng.IntN(12) {
	case 0:
		return testkit.HostLines(rng.IntN(100), 3000) // too many keys for the table to be kept
	case 1:
		return testkit.Gzip(testkit.HostLines(0, 5))[:40+rng.IntN(30)]
	case 2:
		return nil
	case 3:
		return fmt.Appendf(nil, `{"u":"https://h%d.example.com/","n":1}`+"\n", rng.IntN(3))
	}
	return testkit.Text(rng, rng.IntN(400), true)
}

// One Scanner takes many texts, so nothing of one may show in the next.
func TestTextGivesWhatReaderGives(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 18))
		o := randomOptions(rng)
		o.ChunkSize = pick(rng, 0, 0, 64)
		switch seed % 6 {
		case 0:
			o.Deny = []string{"example.com"}
		case 1:
			o.Fields, o.Delimiter = []string{"u"}, 0
		case 2:
			o.Top, o.All = 3, false
		}
		var gotSummary, wantSummary scan.Summary
		s := newScanner(t, o)
		for round := range 25 {
			text := randomText(rng)
			got, gotErrs := collect(s.WithSummary(&gotSummary).Bytes(text))
			want, wantErrs := collect(s.WithSummary(&wantSummary).Reader(t.Context(), "(text)", bytes.NewReader(text)))
			if !slices.Equal(got, want) || fmt.Sprint(gotErrs) != fmt.Sprint(wantErrs) || !reflect.DeepEqual(gotSummary, wantSummary) {
				t.Fatalf("seed %d, round %d: %.200q gives\n%v %v %+v\nand through a Reader\n%v %v %+v", seed, round, text, hostsOf(got), gotErrs, gotSummary, hostsOf(want), wantErrs, wantSummary)
			}
		}
	}
}

func TestTextStartsNoGoroutine(t *testing.T) {
	for _, o := range []scan.Options{{}, {Top: 1}} {
		s, before, rows := newScanner(t, o), runtime.NumGoroutine(), 0
		for range s.Text("https://example.com/") {
			rows++
			if during := runtime.NumGoroutine(); during > before {
				t.Errorf("%d goroutines became %d", before, during)
			}
		}
		if rows != 1 {
			t.Errorf("got %d rows", rows)
		}
	}
}

func TestTextCanBeLeftNestedAndPanickedIn(t *testing.T) {
	const text = "https://a.example.com/ https://b.example.com/"
	want := []string{"a.example.com", "b.example.com"}
	s := newScanner(t, scan.Options{})
	check := func(after string) {
		if got := hostsOf(sound(t, s.Text(text))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", after, got)
		}
	}
	for range s.Text(text) {
		check("within a loop")
		break
	}
	check("after a loop was left")
	recovered(func() {
		for range s.Text(text) {
			panic("in the body")
		}
	})
	check("after a panic")
}

func TestLeavingTheLoopOfAShortTextKeepsItsBuffers(t *testing.T) {
	const text = "https://a.example.com/ https://b.example.com/"
	s := newScanner(t, scan.Options{})
	fewestAllocations := func(isLeft bool) float64 { // a pool may drop its buffers at any time
		fewest := math.Inf(1)
		for range 20 {
			fewest = min(fewest, testing.AllocsPerRun(1, func() {
				for range s.Text(text) {
					if isLeft {
						break
					}
				}
			}))
		}
		return fewest
	}
	if whole, left := fewestAllocations(false), fewestAllocations(true); left > whole+2 {
		t.Errorf("a whole loop takes %v allocations, and one that is left %v", whole, left)
	}
}
