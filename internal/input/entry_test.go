package input

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

// A pacedReader is a pipe that delivers pieces of any size.
type pacedReader struct {
	reader io.Reader
	rng    *rand.Rand
}

func (r pacedReader) Read(p []byte) (int, error) {
	return r.reader.Read(p[:min(len(p), 1+r.rng.IntN(1<<r.rng.IntN(16)))])
}

// recordEachWay returns what data gives at one job, and fails unless four jobs and a pipe give the same.
// The test must be in a folder of its own.
func recordEachWay(t *testing.T, config Config, data []byte) (log string, unitsAtFourJobs int) {
	t.Helper()
	kit.Must(t, os.WriteFile("in", data, 0o600))
	config.Jobs = 1
	want := record(New(t.Context(), config).Paths([]string{"in"})).log.String()
	config.Jobs = 4
	parallel := record(New(t.Context(), config).Paths([]string{"in"}))
	pipe := pacedReader{reader: bytes.NewReader(data), rng: rand.New(rand.NewPCG(1, uint64(len(data))))}
	for way, got := range map[string]*recorder{"four jobs": parallel, "a pipe": record(New(t.Context(), config).Reader("in", pipe))} {
		if got.log.String() != want {
			t.Fatalf("%s differs from one job:\n%s", way, difference(got.log.String(), want))
		}
	}
	return want, parallel.units
}

// mutated damages an archive near one of its records, where damage changes how it is read.
func mutated(rng *rand.Rand, archive []byte) []byte {
	var records []int
	for at := range archive {
		if archive[at] == 'P' && bytes.HasPrefix(archive[at:], []byte("PK")) {
			records = append(records, at)
		}
	}
	from, to := records[rng.IntN(len(records))], records[rng.IntN(len(records))]
	near := min(max(from+rng.IntN(70)-20, 0), len(archive)-1)
	switch rng.IntN(8) {
	case 0:
		return archive[:near]
	case 1:
		return slices.Concat(archive[:near], []byte("some words\n"), archive[near:])
	case 2: // records are lost or repeated
		return slices.Concat(archive[:from], archive[to:])
	}
	archive = slices.Clone(archive)
	archive[near] ^= 1 << rng.IntN(8)
	return archive
}

func TestADamagedZipGivesTheSameAtAnyJobsAndThroughAPipe(t *testing.T) {
	const deflate, zstd, mutations = 8, 93, 100
	text, noise := kit.HostLines(0, 20), kit.Noise(1, diskfile.SmallSize+1000)
	nested, gzipped := kit.Zip(member("n", text)), kit.Gzip(text)
	entries := []kit.ZipEntry{
		{Name: "deflate", Method: deflate, Content: text, Stored: kit.Deflate(text)},
		{Name: "large", Content: noise, Stored: noise},
		{Name: "folder/"},
		{Name: "empty"},
		{Name: "zip", Content: nested, Stored: nested},
		{Name: "gzip", Method: deflate, Content: gzipped, Stored: kit.Deflate(gzipped)},
		{Name: "zstd", Method: zstd, Content: text, Stored: kit.Zstd(text)},
	}
	t.Chdir(kit.TempDir(t))
	rng := rand.New(rand.NewPCG(14, 14))
	for _, layout := range []kit.ZipLayout{{}, {Zip64: true}, {Descriptor: true}, {Zip64: true, Descriptor: true, NoSignature: true}} {
		archive := kit.RawZip(layout, entries...)
		if layout.Zip64 {
			archive = slices.Concat([]byte("PK\x07\x08"), archive, []byte("trailing words\n"), nested)
		}
		damagedInParallel := 0
		for range mutations {
			log, units := recordEachWay(t, testConfig(), mutated(rng, archive))
			if units > 1 && strings.Contains(log, "{in") {
				damagedInParallel++
			}
		}
		if damagedInParallel < mutations/4 {
			t.Errorf("%+v: only %d archives were found damaged and read in parallel", layout, damagedInParallel)
		}
	}
}

func TestALargeEntryWithABadCRCSaysThatItsRowsMayBeWrong(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	text := bytes.Repeat([]byte("x\n"), stream.MaxHeld)
	const crcAt = 14
	got, _ := recordEachWay(t, testConfig(), kit.Flipped(kit.StoredZip(member("a", text)), crcAt))
	failure, hasText := strings.CutPrefix(got, "<in!a>"+string(text))
	if !hasText || !strings.HasSuffix(failure, "its checksum does not match, so rows before this point may be wrong}") {
		t.Errorf("got %d bytes that end in %q", len(got), got[max(len(got)-150, 0):])
	}
}

func TestWhatIsPackedAfterATextIsReadByTheRangeInWhichItStarts(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	inner := []byte(strings.Repeat("inner line\n", 3))
	for _, lines := range []int{0, 1, 90_000, 200_000} {
		text := "#!/bin/sh\n" + strings.Repeat("echo PK\x03\x04 (P BZh9\n", lines) + strings.Repeat("plain\n", min(lines, 1000))
		size := int64(len(text))
		for name, packed := range map[string][]byte{
			"a": kit.Zip(member("a", inner), member("noise", kit.Noise(1, 300_000))), fmt.Sprintf("(from byte %d)", size): kit.Gzip(slices.Concat(inner, kit.Noise(1, 300_000))),
		} {
			for end, want := range map[int64]string{0: text + "<in!" + name + ">" + string(inner), 10: text[:10], size + 1: text + "<in!" + name + ">" + string(inner)} {
				config := testConfig()
				config.Chunks.End, config.Chunks.Ahead = end, 16<<10
				got, _ := recordEachWay(t, config, slices.Concat([]byte(text), packed))
				if !strings.HasPrefix(got, "<in>"+want) || end == 10 && len(got) > len("<in>")+10 {
					t.Errorf("%s after %d lines, up to %d: got %d bytes", name, lines, end, len(got))
				}
			}
		}
	}
}

// difference shows two logs from just before where they part.
func difference(got, want string) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := max(same-40, 0)
	return fmt.Sprintf("got  %.300q\nwant %.300q", got[from:], want[from:])
}
