package fuzz

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/reference"
	"github.com/domscan/domscan/scan"
)

// addTexts seeds a target that takes a text and the bits that optionsOf reads.
func addTexts(f *testing.F) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 40 {
		f.Add(kit.Text(rng, 150, true), uint16(rng.Uint32()))
	}
}

func optionsOf(bits uint16) scan.Options {
	o := scan.Options{All: true, Jobs: 1, NoDecode: bits>>6&7 == 7, Delimiter: []byte{0, 0, ',', '|'}[bits>>9&3]}
	for i, mode := range []scan.Mode{scan.FindSchemes, scan.FindWWW, scan.FindBare, scan.FindIP, scan.FindDefanged, scan.FindRelative} {
		if bits>>i&1 != 0 {
			o.Find = append(o.Find, mode)
		}
	}
	return o
}

// asText keeps the input from being taken for a container, and gives the fast recognizers their margins.
func asText(data []byte) []byte {
	return slices.Concat([]byte("a first line that is plain text, and long\n"), data, []byte("\n"), bytes.Repeat([]byte(" "), 512), data[:len(data)/2])
}

func records(t *testing.T, o scan.Options, text []byte) (all []scan.Record) {
	s, err := scan.New(o)
	kit.Must(t, err)
	for r, err := range s.Reader(t.Context(), "in", bytes.NewReader(text)) {
		kit.Must(t, err)
		all = append(all, r)
	}
	return all
}

func rowsOf(all []scan.Record) (rows []reference.Row) {
	for i := range all {
		rows = append(rows, reference.Of(&all[i]))
	}
	return rows
}

func FuzzLexerAgainstReference(f *testing.F) {
	addTexts(f)
	f.Fuzz(func(t *testing.T, data []byte, bits uint16) {
		text, o := asText(data), optionsOf(bits)
		if diff := reference.Diff(text, rowsOf(records(t, o, text)), reference.Scan(text, &o)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func FuzzVectorAgainstPortable(f *testing.F) {
	addTexts(f)
	f.Fuzz(func(t *testing.T, data []byte, bits uint16) {
		text, o := asText(data), optionsOf(bits)
		vector := rowsOf(records(t, o, text))
		t.Setenv("DOMSCAN_SIMD", "off")
		if diff := reference.Diff(text, vector, rowsOf(records(t, o, text))); diff != "" {
			t.Fatal(diff)
		}
	})
}

// This one also reaches the code that only whole records, gates and --lines use.
func FuzzChunkedAgainstWhole(f *testing.F) {
	addTexts(f)
	f.Fuzz(func(t *testing.T, data []byte, bits uint16) {
		text, o := asText(data), optionsOf(bits)
		switch o.LineText = true; bits >> 11 & 7 {
		case 1:
			o = scan.Options{Lines: true, Redact: bits&1 != 0, Base: "https://example.com/a/"}
		case 2:
			o.Allow = []string{"example.org"}
		case 3:
			o.Base, o.Fields = "https://example.com/a/", []string{"2"}
		case 4:
			o = scan.Options{Lines: true, Allow: []string{"example.org"}}
		}
		whole := records(t, o, text)
		o.Jobs, o.ChunkSize = 3, 64+int(bits>>14)
		if chunked := records(t, o, text); !slices.Equal(chunked, whole) {
			t.Fatalf("%d rows, not %d: %s", len(chunked), len(whole), reference.Diff(text, rowsOf(chunked), rowsOf(whole)))
		}
	})
}

func FuzzContainers(f *testing.F) {
	text := kit.Member{Name: "a", Data: []byte("see https://example.com/ and bob@example.org\n")}
	for _, pack := range []func([]byte) []byte{bytes.Clone, kit.Gzip, kit.Zstd, kit.XZ, kit.LZ4} {
		for _, data := range [][]byte{text.Data, kit.Tar(text), kit.Zip(text, text), kit.StoredZip(text)} {
			f.Add(pack(data))
		}
	}
	f.Add([]byte("\xff\xfea\x00@\x00b\x00.\x00c\x00o\x00"))
	f.Add([]byte("BZh91AY&SY"))
	s, err := scan.New(scan.Options{Jobs: 2, MaxMemory: 64 << 20})
	kit.Must(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		// Whatever the bytes are, the scan ends, a failure is that input's, and the pace of a pipe changes nothing.
		outcome := func(r io.Reader) (hosts []string, failed bool) {
			for record, err := range s.Reader(t.Context(), "in", r) {
				if failure, ok := errors.AsType[*scan.InputError](err); err != nil && (!ok || !strings.HasPrefix(failure.Source, "in")) {
					t.Fatal(err)
				}
				if failed = failed || err != nil; err == nil {
					hosts = append(hosts, record.FullHost)
				}
			}
			return hosts, failed
		}
		hosts, failed := outcome(bytes.NewReader(data))
		half := len(data) / 2
		pacedHosts, pacedFailed := outcome(io.MultiReader(bytes.NewReader(data[:half]), bytes.NewReader(data[half:])))
		if failed != pacedFailed || !slices.Equal(hosts, pacedHosts) {
			t.Fatalf("at once: %q, failed %v; in two reads: %q, failed %v", hosts, failed, pacedHosts, pacedFailed)
		}
	})
}
