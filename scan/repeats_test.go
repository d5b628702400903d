package scan_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// A sighting is what a log's writer knows of one host.
type sighting struct {
	source, lastSource  string
	row, lastRow, count int64
}

// writeLog returns a log of a few common hosts and some rarer ones, and adds them to those that were seen.
func writeLog(rng *rand.Rand, source string, seen map[string]sighting) string {
	var log strings.Builder
	for row := int64(1); row <= 2000; row++ {
		for range rng.IntN(3) {
			host := fmt.Sprintf("h%d.example.com", rng.IntN(1+rng.IntN(400)))
			fmt.Fprintf(&log, pick(rng, `GET "https://%s/a" `, `GET "https://%s/a" `, "to http://%s ", "[a](http://%s/b) "), host)
			s, isKnown := seen[host]
			if !isKnown {
				s.source, s.row = source, row
			}
			s.lastSource, s.lastRow, s.count = source, row, s.count+1
			seen[host] = s
		}
		log.WriteString("200\n")
	}
	return log.String()
}

// A worker learns the common hosts from chunks that it takes out of order, of several files.
func TestCommonHostsAreFirstSeenAndCountedExactly(t *testing.T) {
	for seed := range min(*seeds, 8) {
		rng := rand.New(rand.NewPCG(seed, 5))
		want := map[string]sighting{}
		var paths []string
		for i := range 4 {
			name := fmt.Sprint(i, ".gz")
			paths = append(paths, testkit.File(t, name, testkit.Gzip([]byte(writeLog(rng, name, want)))))
		}
		t.Setenv("DOMSCAN_SIMD", pick(rng, "off", ""))
		o := scan.Options{Count: true, Jobs: 1 + rng.IntN(8), ChunkSize: pick(rng, 2000, 20_000)}
		if seed%2 == 1 {
			o.Exclude = []string{"h1.example.com"}
			delete(want, o.Exclude[0])
		}
		records := sound(t, newScanner(t, o).Files(t.Context(), paths...))
		for _, r := range records {
			got := sighting{path.Base(r.Source), path.Base(r.LastSource), r.SourceRow, r.LastRow, r.Count}
			if got != want[r.NormalizedHost] || len(records) != len(want) {
				t.Fatalf("seed %d, %d of %d rows, %s: got %+v, want %+v", seed, len(records), len(want), r.NormalizedHost, got, want[r.NormalizedHost])
			}
		}
		if len(records) == 0 {
			t.Fatalf("seed %d: no rows", seed)
		}
	}
}

func TestOneTextTeachesTheNextNothing(t *testing.T) {
	s := newScanner(t, scan.Options{ChunkSize: 500})
	text := strings.Repeat("GET https://a.example.com/ 200\n", 500)
	first := rowsOf(sound(t, s.Text(text)))
	if again := rowsOf(sound(t, s.Text(text))); len(first) != 1 || !slices.Equal(again, first) {
		t.Errorf("got %v, and then %v", first, again)
	}
}
