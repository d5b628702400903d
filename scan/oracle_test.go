package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/oracle"
	"github.com/domscan/domscan/internal/testkit/plant"
	"github.com/domscan/domscan/scan"
)

// A forcedPath is one way through the scanner.
type forcedPath struct {
	name     string
	lexer    lex.Path
	portable bool
}

// forcedPaths are all run on every text.
var forcedPaths = []forcedPath{
	{name: "vector"},
	{name: "portable", portable: true},
	{name: "no fast recognizer", lexer: lex.OnlyGeneral},
	{name: "no stage 1", lexer: lex.EveryByte},
}

var (
	oracleModes = []oracle.Mode{oracle.Schemes, oracle.WWW, oracle.Bare, oracle.IP, oracle.Defanged, oracle.Relative}
	oracleTypes = []oracle.Type{oracle.TypeURL, oracle.TypeEmail, oracle.TypeDomain, oracle.TypeIP, oracle.TypeRelative}
)

// oneChunk is a chunk size that holds any text of these tests.
const oneChunk = 16 << 20

// oracleSeeds is never so few that the tests of coverage would depend on luck.
func oracleSeeds() uint64 {
	const fewest = 9
	if testing.Short() {
		return fewest
	}
	return max(*seeds, fewest)
}

// plantedText returns a seed's text, and the generator that wrote it.
func plantedText(rng *rand.Rand, seed uint64) (plant.Text, *plant.Generator) {
	g := plant.New(rng)
	g.NoDecode = seed%6 == 5
	return g.Text(24_000), g
}

func TestOracleFindsWhatWasPlanted(t *testing.T) {
	for seed := range oracleSeeds() {
		text, g := plantedText(rand.New(rand.NewPCG(seed, 4)), seed)
		var got, want []oracle.Row
		for _, row := range oracle.Scan(text.Bytes, oracle.Options{Find: oracleModes, NoDecode: g.NoDecode}) {
			got = append(got, oracle.Row{Offset: row.Offset, Type: row.Type, Host: row.Host, Reason: row.Reason})
		}
		for _, item := range text.Items {
			want = append(want, oracle.Row{Offset: item.Offset, Type: item.Type, Host: item.Host, Reason: item.Reason})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: the oracle differs from what was planted: %s", seed, firstDifference(text.Bytes, got, want))
		}
	}
}

func TestEqualsOracle(t *testing.T) {
	seen := coverage{}
	for seed := range oracleSeeds() {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { checkSeed(t, seed, seen) })
	}
	seen.require(t)
}

// checkSeed scans one planted text under several options, and adds what the rows show to seen.
func checkSeed(t *testing.T, seed uint64, seen coverage) {
	rng := rand.New(rand.NewPCG(seed, 4))
	text, g := plantedText(rng, seed)
	for _, o := range []oracle.Options{
		{},
		{Find: oracleModes},
		{Find: someOf(rng, oracleModes)},
		{Find: oracleModes, Allow: []string{"net"}}, // so that every kind of row meets a gate
		{Find: oracleModes, Match: g.Patterns(text, []int{1, 6, 400}[seed%3])},
		drawFiltersAndGates(rng, g, text),
	} {
		o.NoDecode = g.NoDecode
		run := oracleRun{
			name: fmt.Sprint("seed ", seed), text: text.Bytes, options: o, jobs: 1 + rng.IntN(4), piped: rng.IntN(3) == 0,
			chunkSizes: []int{pick(rng, 0, oneChunk), pick(rng, 64+rng.IntN(200), 1000, 4096, plant.BlockSize, 20_000)},
		}
		seen.add(&o, run.check(t))
	}
}

// Each phrase is planted again and again, so that an edge falls before each of its bytes in turn.
func TestEqualsOracleAtEveryEdge(t *testing.T) {
	const vector = 64
	for _, sweep := range []struct {
		name       string
		spacing    int // of the edges
		phrases    uint64
		chunkSizes []int
	}{
		{"vectors and chunks", 8 * vector, oracleSeeds(), []int{oneChunk, 8 * vector}},
		{"blocks", plant.BlockSize, 1 + oracleSeeds()/24, []int{oneChunk, plant.BlockSize}},
	} {
		for seed := range sweep.phrases {
			g := plant.New(rand.New(rand.NewPCG(seed, uint64(sweep.spacing))))
			phrase := shortPhrase(g)
			var text plant.Text
			for shift := range max(len(phrase.Bytes)+1, vector) {
				g.PlaceAt(&text, (shift+1)*sweep.spacing-shift, phrase)
			}
			run := oracleRun{name: fmt.Sprint(sweep.name, ", seed ", seed), text: text.Bytes, jobs: 2, chunkSizes: sweep.chunkSizes}
			run.options = oracle.Options{Find: oracleModes}
			rows := run.check(t)
			if len(rows) != len(text.Items) {
				t.Fatalf("%s: %d rows for %d planted items", run.name, len(rows), len(text.Items))
			}
			run.options = oracle.Options{}
			run.check(t)
		}
	}
}

// shortPhrase returns a phrase that starts with a host, and keeps a sweep small.
func shortPhrase(g *plant.Generator) plant.Text {
	for {
		phrase := g.Phrase()
		if len(phrase.Bytes) <= 160 && len(phrase.Items) > 0 && phrase.Items[0].Host != "" {
			return phrase
		}
	}
}

func someOf[T oracle.Mode | oracle.Type](rng *rand.Rand, all []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(T) bool { return rng.IntN(3) > 0 })
}

func drawFiltersAndGates(rng *rand.Rand, g *plant.Generator, text plant.Text) oracle.Options {
	o := oracle.Options{Find: someOf(rng, oracleModes)}
	for _, patterns := range []*[]string{&o.Match, &o.Exclude, &o.Allow} {
		if rng.IntN(3) == 0 {
			*patterns = g.Patterns(text, pick(rng, 1, 10, 200))
		}
	}
	if rng.IntN(3) == 0 {
		o.Types = someOf(rng, oracleTypes)
	}
	return o
}

// An oracleRun is a text and the ways in which to scan it.
type oracleRun struct {
	name       string
	text       []byte
	options    oracle.Options
	chunkSizes []int
	jobs       int
	piped      bool
}

// check requires the oracle's rows on every path and at every chunk size, and returns them.
func (r *oracleRun) check(t *testing.T) []oracle.Row {
	t.Helper()
	rows := oracle.Scan(r.text, r.options)
	file := testkit.File(t, "text", r.text)
	defer os.Remove(file)  //nolint:errcheck // only so that many seeds do not fill the disk
	var first []oracle.Row // in the scanner's order, which no path may change
	for _, path := range forcedPaths {
		for _, chunkSize := range r.chunkSizes {
			got, want := r.scan(t, path, file, chunkSize), first
			if first == nil {
				first = got
				got, want = slices.SortedFunc(slices.Values(got), oracle.Compare), rows
				r.unmask(got, want)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s, %s path, %d jobs, chunks of %d, piped %t: %s\noptions %+v",
					r.name, path.name, r.jobs, chunkSize, r.piped, firstDifference(r.text, got, want), r.options)
			}
		}
	}
	return rows
}

// unmask restores the hosts that a gate took for secrets, if what it shows of them is
// right. The oracle knows nothing of secrets.
func (r *oracleRun) unmask(got, want []oracle.Row) {
	isGate := len(r.options.Allow) > 0
	for i := range min(len(got), len(want)) {
		shown, isMasked := strings.CutPrefix(got[i].Host, "***")
		if isGate && isMasked && strings.HasSuffix(want[i].Host, shown) {
			got[i].Host = want[i].Host
		}
	}
}

func (r *oracleRun) scan(t *testing.T, path forcedPath, file string, chunkSize int) []oracle.Row {
	t.Helper()
	o := &r.options
	scanner := newScanner(t, scan.Options{
		All: true, Jobs: r.jobs, ChunkSize: chunkSize, NoDecode: o.NoDecode,
		Find:  retype[scan.Mode](o.Find),
		Types: retype[scan.Type](o.Types),
		Match: o.Match, Exclude: o.Exclude, Allow: o.Allow,
	})
	scanner.ForcePath(path.lexer, path.portable)
	records := scanner.Files(t.Context(), file)
	if r.piped {
		records = scanner.Reader(t.Context(), "text", bytes.NewReader(r.text))
	}
	return column(sound(t, records), oracleRowOf)
}

func retype[To, From ~string](values []From) []To {
	var converted []To
	for _, value := range values {
		converted = append(converted, To(value))
	}
	return converted
}

func oracleRowOf(r *scan.Record) oracle.Row {
	row := oracle.Row{
		Line: int(r.SourceRow), Offset: int(r.Offset), End: int(r.EndOffset), Type: oracle.Type(r.CandidateType),
		Host: r.NormalizedHost, Reason: oracle.Reason(r.ReasonCode), Via: r.Via,
	}
	if r.Status == scan.Duplicate {
		row.Reason = oracle.Accepted
	}
	return row
}

// firstDifference describes the first rows that differ, and the text near them.
func firstDifference(text []byte, got, want []oracle.Row) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	got, want = got[same:min(same+1, len(got))], want[same:min(same+1, len(want))]
	at := len(text)
	for _, row := range slices.Concat(got, want) {
		at = min(at, row.Offset)
	}
	return fmt.Sprintf("row %d\n got %+v\nwant %+v\ntext %q, then from offset %d %q",
		same, got, want, text[max(0, at-60):at], at, text[at:min(at+160, len(text))])
}

// coverage counts rows by their features, so that a test cannot pass on nothing.
type coverage map[string]int

func (c coverage) add(o *oracle.Options, rows []oracle.Row) {
	for _, row := range rows {
		features := append(strings.Split(row.Via, "+"), string(row.Type), "reason "+string(row.Reason))
		for _, feature := range features {
			c[feature]++
		}
		if len(o.Allow) > 0 {
			c["not allowed"]++
		}
	}
}

func (c coverage) require(t *testing.T) {
	t.Helper()
	const fewest = 5
	features := []string{"not allowed", string(oracle.TypeRelative), "url", "email", "domain", "ip"}
	features = append(features, oracle.ViaNames...)
	for _, reason := range []oracle.Reason{
		oracle.Accepted, oracle.IPAddress, oracle.LocalName, oracle.UnlistedSuffix, oracle.OpaqueHost, oracle.NoBase,
		oracle.AmbiguousName, oracle.MultipleAt, oracle.EmptyHost, oracle.InvalidHost, oracle.InvalidIDNA,
		oracle.InvalidIP, oracle.InvalidPort, oracle.InvalidEncoding, oracle.TooLong, oracle.NotAnAddress,
	} {
		features = append(features, "reason "+string(reason))
	}
	for _, feature := range features {
		if c[feature] < fewest {
			t.Errorf("only %d rows had %q", c[feature], feature)
		}
	}
}
