package scan_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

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
