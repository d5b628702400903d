package scan_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/reference"
	"github.com/domscan/domscan/scan"
)

var seeds = flag.Uint64("seeds", 24, "how many random cases each property is tried on")

func pick[T comparable](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

func randomOptions(rng *rand.Rand) scan.Options {
	o := scan.Options{
		NoDecode: rng.IntN(6) == 0, Private: rng.IntN(2) == 0, Delimiter: pick[byte](rng, 0, 0, 0, 0, ',', '|', '='),
		Key: pick(rng, scan.KeyHost, scan.KeyHost, scan.KeyDomain, scan.KeySuffix),
	}
	o.All, o.Count = rng.IntN(3) > 0, rng.IntN(2) == 0
	o.Count = o.Count && !o.All
	for _, mode := range allModes {
		if rng.IntN(3) == 0 {
			o.Find = append(o.Find, mode)
		}
	}
	return o
}

func rowsOf(records []scan.Record) []reference.Row { return column(records, reference.Of) }

func TestEqualsReferenceHoweverItIsRun(t *testing.T) {
	for seed := range *seeds {
		if testing.Short() && seed%6 != 0 {
			continue
		}
		rng := rand.New(rand.NewPCG(seed, 1))
		// Long enough to be mapped, and with a stretch that has no break for several blocks.
		text := slices.Concat([]byte("a plain first line\n"), testkit.Text(rng, 30_000, true), testkit.Text(rng, pick(rng, 0, 0, 0, 40_000), false), testkit.Text(rng, 20_000, true))
		o := randomOptions(rng)
		want := reference.Scan(text, &o)
		if len(want) < 20 {
			t.Fatalf("seed %d: only %d rows", seed, len(want))
		}
		// A slice, since the order of the draws must not vary.
		for _, input := range []struct {
			way  string
			data []byte
		}{{"mapped", text}, {"piped", text}, {"gzip", testkit.Gzip(text)}, {"zstd", testkit.Zstd(text)}} {
			way, data := input.way, input.data
			o.Jobs, o.ChunkSize = 1+rng.IntN(8), pick(rng, 0, 64+rng.IntN(64), 1000, 4096, 16384, 20_000)
			t.Setenv("DOMSCAN_SIMD", pick(rng, "off", ""))
			all := newScanner(t, o).Files(t.Context(), testkit.File(t, "text", data))
			if way == "piped" {
				all = newScanner(t, o).Reader(t.Context(), "text", iotest.HalfReader(bytes.NewReader(data)))
			}
			if diff := reference.Diff(text, rowsOf(sound(t, all)), want); diff != "" {
				t.Fatalf("seed %d, %s, find %v, chunks of %d: %s", seed, way, o.Find, o.ChunkSize, diff)
			}
		}
	}
}

// The reference shares the grammar with the product. This test shares nothing: it knows what it wrote.
func TestFindsWhatWasPlanted(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	var text bytes.Buffer
	var want []string
	seen := map[string]bool{}
	for line := 1; text.Len() < 3<<20; line++ { // past the size of a stream's buffer
		name := fmt.Sprintf("h%d.%s", rng.IntN(20_000), pick(rng, "example.com", "example.co.uk"))
		fmt.Fprintf(&text, pick(rng, "GET https://%s/a?b=c 200\n", "from=<bob@%s> size=9\n", `{"u":"https:\/\/%s\/"}`+"\n", "(see HTTP://%s).\n", "u=http%%3A%%2F%%2F%s&v\n"), name)
		if !seen[name] {
			seen[name], want = true, append(want, fmt.Sprint(line, " ", name))
		}
	}
	s := newScanner(t, scan.Options{Jobs: 4})
	for way, records := range map[string][]scan.Record{
		"mapped": sound(t, s.Files(t.Context(), testkit.File(t, "text", text.Bytes()))),
		"piped":  sound(t, s.Reader(t.Context(), "text", bytes.NewReader(text.Bytes()))),
	} {
		if got := column(records, func(r *scan.Record) string { return fmt.Sprint(r.SourceRow, " ", r.NormalizedHost) }); !slices.Equal(got, want) {
			t.Errorf("%s: %d rows differ from the %d that were planted", way, len(got), len(want))
		}
	}
}

func TestRangesShareOutTheRows(t *testing.T) {
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 2))
		text := append([]byte("a plain first line\n"), testkit.Text(rng, 60_000, true)...)
		o := scan.Options{All: true, Find: allModes, ChunkSize: pick(rng, 0, 100, 5000), Fields: []string{"2"}[:rng.IntN(3)/2]}
		path := testkit.File(t, "text", text)
		if seed%3 == 0 {
			path = testkit.File(t, "text", testkit.Gzip(text))
		}
		want := rowsOf(sound(t, newScanner(t, o).Files(t.Context(), path)))
		var got []reference.Row
		for o.RangeEnd < int64(len(text)) {
			o.RangeStart, o.RangeEnd = o.RangeEnd, o.RangeEnd+1+rng.Int64N(15_000)
			got = append(got, rowsOf(sound(t, newScanner(t, o).Files(t.Context(), path)))...)
		}
		for i := range min(len(got), len(want)) { // each range deduplicates on its own
			if got[i].Status == "accepted" {
				got[i].Status, got[i].Reason = want[i].Status, want[i].Reason
			}
		}
		if diff := reference.Diff(text, got, want); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

// The reference has no filters, so these are compared with a run of one worker and one chunk.
func TestFiltersAndLinesDoNotDependOnChunks(t *testing.T) {
	for i, o := range []scan.Options{
		{Lines: true}, {Fields: []string{"2"}, All: true}, {Fields: []string{"2"}, Delimiter: ',', Find: allModes}, {After: []string{"=", "<"}, Count: true},
		{Base: "https://example.com/a/", External: true, StripWWW: true}, {Deny: []string{"example.com", "192.0.2.0/24"}, LineText: true},
		{NoNested: true, Types: []scan.Type{scan.TypeURL}, Exclude: []string{"net"}, Redact: true},
	} {
		rng := rand.New(rand.NewPCG(uint64(i), 3))
		text := "a plain first line\n" + string(testkit.Text(rng, 100_000, true))
		o.Jobs = 1
		want, wantErrs := collect(newScanner(t, o).Reader(t.Context(), "text", strings.NewReader(text)))
		o.Jobs, o.ChunkSize = 5, 64
		got, errs := collect(newScanner(t, o).Reader(t.Context(), "text", strings.NewReader(text)))
		if fmt.Sprint(errs) != fmt.Sprint(wantErrs) { // a heap of escapes may be too much for --deny
			t.Errorf("%+v: errors %v, want %v", o, errs, wantErrs)
		}
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%+v: %d and %d rows: %s", o, len(got), len(want), reference.Diff([]byte(text), rowsOf(got), rowsOf(want)))
		}
	}
}

func TestRowsDoNotDependOnWhatIsFarAway(t *testing.T) {
	o := scan.Options{All: true, Find: allModes}
	for _, unit := range []string{"https://a.example.com/?u=", "http://b.example.com/x&bob@example.org&", "a@b.com,"} {
		text := strings.Repeat(unit, 70_000/len(unit))
		describe := func(r *scan.Record) string { return r.OriginalMatch + r.Via + r.ReasonCode }
		want := column(scanText(t, o, text), describe)
		if got := column(scanText(t, o, strings.Repeat(" ", 5003)+text), describe); !slices.Equal(got, want) {
			t.Errorf("%q repeated gives other rows at another offset", unit)
		}
	}
}

func TestRepeatedHostsDoNotAllocate(t *testing.T) {
	const line = `GET https://www.example.com/a "https:\/\/B.example.org\/" bob@example.net u=http%3A%2F%2Fc.example.com&x http://bücher.de/` + "\n"
	s := newScanner(t, scan.Options{Jobs: 1})
	allocations := func(lines int) float64 {
		path := testkit.File(t, "text", bytes.Repeat([]byte(line), lines))
		return testing.AllocsPerRun(3, func() { sound(t, s.Files(t.Context(), path)) })
	}
	if few, many := allocations(1000), allocations(21_000); many-few > 200 {
		t.Errorf("100,000 more repeats took %.0f more allocations", many-few)
	}
}

// A host that spells an earlier chunk's key skips the rules, so each rule is tried with the key in one chunk and its twin in others.
func TestARepeatedSpellingIsJudgedAsInOneChunk(t *testing.T) {
	var text strings.Builder
	for _, candidate := range strings.Fields("http://a.com/ https://a.com/ https://a.com:99999/ Message-ID:<x@a.com> /a.com http://www.www.b.com http://www.b.com " +
		"http://setup.py setup.py http://2x.mov logo@2x.mov http://com.example.app app://com.example.app http://co.uk http://a.co.uk") {
		text.WriteString(strings.Repeat(candidate+"\n"+strings.Repeat("plain text\n", 30), 12))
	}
	for _, o := range []scan.Options{
		{}, {StripWWW: true}, {Key: scan.KeySuffix}, {Base: "https://a.com", External: true},
		{Exclude: []string{"=b.com"}}, {Allow: []string{"b.com"}}, {Types: []scan.Type{scan.TypeEmail, scan.TypeURL}},
	} {
		o.All, o.Find, o.Jobs = true, []scan.Mode{scan.FindSchemes, scan.FindBare}, 1
		want := rowsOf(scanText(t, o, text.String()))
		o.ChunkSize = 256
		if diff := reference.Diff([]byte(text.String()), rowsOf(scanText(t, o, text.String())), want); diff != "" || len(want) == 0 {
			t.Errorf("%+v: %s", o, diff)
		}
	}
}
