package scan_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func TestWhatIsPackedAfterATextWithHolesIsRead(t *testing.T) {
	hostOf := func(r *scan.Record) string { return r.NormalizedHost }
	for seed := range uint64(24) {
		rng := rand.New(rand.NewPCG(seed, 29))
		var text []byte
		for i := range 1 + rng.IntN(3) {
			text = slices.Concat(text, kit.HostLines(10_000*i, 1+rng.IntN(4000)), make([]byte, pick(rng, 0, 1, 3, 70_000)))
		}
		rest := kit.HostLines(50_000, 1+rng.IntN(2000))
		joined := slices.Concat(text, [][]byte{kit.Gzip(rest), kit.Zstd(rest), kit.Zip(kit.Member{Name: "a", Data: rest})}[seed%3])
		s := newScanner(t, scan.Options{ChunkSize: pick(rng, 0, 1000, 20_000), Jobs: 1 + rng.IntN(3)})
		want := column(sound(t, s.Bytes(slices.Concat(text, rest))), hostOf)
		fromFile := column(sound(t, s.Files(t.Context(), kit.File(t, "joined", joined))), hostOf)
		fromPipe := column(sound(t, s.Reader(t.Context(), "pipe", iotest.HalfReader(bytes.NewReader(joined)))), hostOf)
		if !slices.Equal(fromFile, want) || !slices.Equal(fromPipe, want) {
			t.Errorf("seed %d: %d hosts from a file and %d from a pipe, want %d", seed, len(fromFile), len(fromPipe), len(want))
		}
	}
}

func TestWhatIsPackedAfterUTF16IsRead(t *testing.T) {
	hostOf := func(r *scan.Record) string { return r.NormalizedHost }
	s := newScanner(t, scan.Options{})
	for i, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, rest := kit.HostLines(0, 1+40_000*i), kit.HostLines(50_000, 100)
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text)
		kit.Must(t, err)
		want := column(sound(t, s.Bytes(slices.Concat(text, rest))), hostOf)
		for _, packed := range [][]byte{kit.Gzip(rest), kit.Zstd(rest), kit.Zip(kit.Member{Name: "a", Data: rest})} {
			joined := slices.Concat(wide, packed)
			fromFile := column(sound(t, s.Files(t.Context(), kit.File(t, "joined", joined))), hostOf)
			fromPipe := column(sound(t, s.Reader(t.Context(), "pipe", iotest.HalfReader(bytes.NewReader(joined)))), hostOf)
			if !slices.Equal(fromFile, want) || !slices.Equal(fromPipe, want) {
				t.Errorf("%x: %d hosts from a file and %d from a pipe, want %d", packed[:2], len(fromFile), len(fromPipe), len(want))
			}
		}
	}
}
