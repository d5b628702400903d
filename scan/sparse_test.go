package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// sparseLog has holes of many sizes, which fall within hosts as well as between lines.
func sparseLog(text []byte, longestHole int64) kit.Sparse {
	rng := rand.New(rand.NewPCG(5, 5))
	log := kit.Sparse{Name: "log"}
	for i, part := range slices.Collect(slices.Chunk(text, 130)) {
		log.Fragments = append(log.Fragments, kit.Fragment{Offset: log.Size, Data: part})
		hole := 2 * rng.Int64N(300_000>>(i%4)) // even, for UTF-16
		if i == 3 {
			hole = longestHole
		}
		log.Size += int64(len(part)) + hole
	}
	return log
}

func TestASparseMemberGivesWhatItsBytesWould(t *testing.T) {
	text := hostLines(0, 40)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	kit.Must(t, err)
	for name, c := range map[string]struct {
		options scan.Options
		log     kit.Sparse
	}{
		"plain":         {scan.Options{}, sparseLog(text, 3<<20)},
		"small chunks":  {scan.Options{ChunkSize: 5000}, sparseLog(text, 1<<20)},
		"range":         {scan.Options{RangeStart: 1 << 20, RangeEnd: 4 << 20}, sparseLog(text, 3<<20)},
		"lines":         {scan.Options{Fields: []string{"2"}}, sparseLog(text, 40<<20)},
		"code page":     {scan.Options{Encoding: "latin1"}, sparseLog(text, 1<<20)},
		"UTF-16":        {scan.Options{}, sparseLog(wide, 1<<20)},
		"named UTF-16":  {scan.Options{Encoding: "utf-16le"}, sparseLog(wide[2:], 1<<20)},
		"UTF-16 within": {scan.Options{}, sparseLog(slices.Concat(text[:260], wide), 1<<20)},
	} {
		outcome := func(archive []byte) string {
			var table bytes.Buffer
			output := scan.Output{Format: "csv", Columns: []string{"full_host", "source_row", "offset", "end_offset", "line"}}
			t.Chdir(filepath.Dir(kit.File(t, "in", archive)))
			summary, err := newScanner(t, c.options).Write(t.Context(), &table, output, "in")
			if summary.Rows < 5 {
				t.Errorf("%s: only %d rows, and %v", name, summary.Rows, err)
			}
			return fmt.Sprint(summary.Inputs, summary.Errors, err, table.String())
		}
		got, want := outcome(c.log.Tar(kit.SparseGNU)), outcome(kit.Tar(member("log", c.log.Dense())))
		if got != want {
			t.Errorf("%s: got %.300q, want %.300q", name, got, want)
		}
	}
}

func TestAHoleOfAnySizeIsNoBomb(t *testing.T) {
	const hole = 1 << 60 // which could never be read
	line := []byte("https://example.org/\n")
	log := kit.Sparse{Name: "log", Size: 2 * hole, Fragments: []kit.Fragment{{Offset: hole, Data: line}}}
	for _, format := range kit.SparseFormats {
		archive := kit.Gzip(log.Tar(format, member("next", []byte("https://example.com/"))))
		for _, c := range []struct {
			options scan.Options
			offsets []int64
		}{
			{scan.Options{}, []int64{hole, 0}},
			{scan.Options{Encoding: "latin1"}, []int64{hole, 0}},
			{scan.Options{RangeEnd: 100}, []int64{0}},
		} {
			var offsets []int64
			for _, record := range sound(t, newScanner(t, c.options).Reader(t.Context(), "in", bytes.NewReader(archive))) {
				offsets = append(offsets, record.Offset)
			}
			if !slices.Equal(offsets, c.offsets) {
				t.Errorf("%s, %+v: rows at %v", format, c.options, offsets)
			}
		}
	}
}
