package scan_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/testkit"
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

// oneChunk is a chunk size that holds any text of these tests.
const oneChunk = 16 << 20

// plantedSeeds is never so few that the tests of coverage would depend on luck.
func plantedSeeds() uint64 {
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

// A row is what these tests compare of a Record.
type row struct {
	plant.Item
	Line, End int64
	Via       string
}

func rowOf(r *scan.Record) row {
	item := plant.Item{Offset: int(r.Offset), Type: plant.Type(r.CandidateType), Host: r.NormalizedHost, Reason: plant.Reason(r.ReasonCode)}
	if r.Status == scan.Duplicate {
		item.Reason = plant.Accepted
	}
	return row{item, r.SourceRow, r.EndOffset, r.Via}
}

func TestEveryPathFindsJustWhatWasPlanted(t *testing.T) {
	seen := map[string]int{}
	for seed := range plantedSeeds() {
		rng := rand.New(rand.NewPCG(seed, 4))
		text, g := plantedText(rng, seed)
		run := plantedRun{
			name: fmt.Sprint("seed ", seed), text: text, jobs: 1 + rng.IntN(4), piped: rng.IntN(3) == 0,
			chunkSizes: []int{pick(rng, 0, oneChunk), pick(rng, 64+rng.IntN(200), 1000, 4096, plant.BlockSize, 20_000)},
		}
		o := scan.Options{Find: plantedModes, NoDecode: g.NoDecode}
		all := run.rowsOnEveryPath(t, o)
		run.requirePlanted(t, all)
		for _, r := range all {
			for _, feature := range append(strings.Split(r.Via, "+"), string(r.Type), string(r.Reason)) {
				seen[feature]++
			}
		}

		o.Match = g.Patterns(text, []int{1, 6, 400}[seed%3])
		matched := run.rowsOnEveryPath(t, o)
		o.Match, o.Exclude = nil, o.Match
		isRejected := func(r row) bool { return r.Host == "" } // --exclude may name one as it is written
		all = slices.DeleteFunc(all, isRejected)
		if both := slices.DeleteFunc(slices.Concat(matched, run.rowsOnEveryPath(t, o)), isRejected); !slices.Equal(byOffset(both), byOffset(all)) {
			t.Fatalf("%s: --match and --exclude do not divide the rows: %s", run.name, firstDifference(text.Bytes, byOffset(both), byOffset(all)))
		}

		run.rowsOnEveryPath(t, scan.Options{NoDecode: g.NoDecode})
		someModes := slices.DeleteFunc(slices.Clone(plantedModes), func(scan.Mode) bool { return rng.IntN(3) > 0 })
		run.rowsOnEveryPath(t, scan.Options{Find: someModes, NoDecode: g.NoDecode, Allow: g.Patterns(text, 10)[:rng.IntN(2)]})
	}
	for feature := range strings.FieldsSeq(plantedFeatures) {
		if seen[feature] < 5 {
			t.Errorf("only %d rows had %q", seen[feature], feature)
		}
	}
}

var plantedModes = []scan.Mode{scan.FindSchemes, scan.FindWWW, scan.FindBare, scan.FindIP, scan.FindDefanged, scan.FindRelative}

// plantedFeatures must all be met, so that the test cannot pass on nothing.
const plantedFeatures = `url email domain ip relative_url json percent html qp ansi defang nested syslog backslash dns proofpoint multihost utf16
	ip_address local_name unlisted_suffix opaque_host no_base ambiguous_name multiple_at empty_host invalid_host invalid_idna invalid_ip
	invalid_port invalid_encoding too_long not_an_address`

// Each phrase is planted again and again, so that an edge falls before each of its bytes in turn.
func TestWhatWasPlantedIsFoundAtEveryEdge(t *testing.T) {
	const vector = 64
	for _, sweep := range []struct {
		name       string
		spacing    int // of the edges
		phrases    uint64
		chunkSizes []int
	}{
		{"vectors and chunks", 8 * vector, plantedSeeds(), []int{oneChunk, 8 * vector}},
		{"blocks", plant.BlockSize, 1 + plantedSeeds()/24, []int{oneChunk, plant.BlockSize}},
	} {
		for seed := range sweep.phrases {
			g := plant.New(rand.New(rand.NewPCG(seed, uint64(sweep.spacing))))
			phrase := shortPhrase(g)
			var text plant.Text
			for shift := range max(len(phrase.Bytes)+1, vector) {
				g.PlaceAt(&text, (shift+1)*sweep.spacing-shift, phrase)
			}
			run := plantedRun{name: fmt.Sprint(sweep.name, ", seed ", seed), text: text, jobs: 2, chunkSizes: sweep.chunkSizes}
			run.requirePlanted(t, run.rowsOnEveryPath(t, scan.Options{Find: plantedModes}))
			run.rowsOnEveryPath(t, scan.Options{})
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

// A plantedRun is a text and the ways in which to scan it.
type plantedRun struct {
	name       string
	text       plant.Text
	chunkSizes []int
	jobs       int
	piped      bool
}

// rowsOnEveryPath requires the same ones on each, and at every chunk size.
func (r *plantedRun) rowsOnEveryPath(t *testing.T, o scan.Options) (first []row) {
	t.Helper()
	file := testkit.File(t, "text", r.text.Bytes)
	defer os.Remove(file) //nolint:errcheck // only so that many seeds do not fill the disk
	o.All, o.Jobs = true, r.jobs
	for i, path := range forcedPaths {
		for j, chunkSize := range r.chunkSizes {
			o.ChunkSize = chunkSize
			got := r.scan(t, o, path, file)
			if i+j == 0 {
				first = got
			}
			if !slices.Equal(got, first) {
				t.Fatalf("%s, %s path, piped %t: %s\noptions %+v", r.name, path.name, r.piped, firstDifference(r.text.Bytes, got, first), o)
			}
		}
	}
	return first
}

func (r *plantedRun) scan(t *testing.T, o scan.Options, path forcedPath, file string) []row {
	t.Helper()
	scanner := newScanner(t, o)
	scanner.ForcePath(path.lexer, path.portable)
	records := scanner.Files(t.Context(), file)
	if r.piped {
		records = scanner.Reader(t.Context(), "text", bytes.NewReader(r.text.Bytes))
	}
	return column(sound(t, records), rowOf)
}

func (r *plantedRun) requirePlanted(t *testing.T, rows []row) {
	t.Helper()
	var got, want []row
	for _, found := range byOffset(rows) {
		got = append(got, row{Item: found.Item})
		if line := 1 + bytes.Count(r.text.Bytes[:found.Offset], []byte("\n")); found.Line != int64(line) || found.End <= int64(found.Offset) {
			t.Fatalf("%s: %+v is on line %d", r.name, found, line)
		}
	}
	for _, item := range r.text.Items {
		want = append(want, row{Item: item})
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s: %s", r.name, firstDifference(r.text.Bytes, got, want))
	}
}

func byOffset(rows []row) []row {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b row) int { return cmp.Compare(a.Offset, b.Offset) })
}

// firstDifference describes the first rows that differ, and the text near them.
func firstDifference(text []byte, got, want []row) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	got, want = got[same:min(same+1, len(got))], want[same:min(same+1, len(want))]
	at := len(text)
	for _, r := range slices.Concat(got, want) {
		at = min(at, r.Offset)
	}
	return fmt.Sprintf("row %d\n got %+v\nwant %+v\ntext %q, then from offset %d %q",
		same, got, want, text[max(0, at-60):at], at, text[at:min(at+160, len(text))])
}
