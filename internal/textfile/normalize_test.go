package textfile

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/transform"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/testkit"
)

func TestLineEndsDoNotDependOnTheReads(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 500 {
		saved := make([]byte, rng.IntN([]int{8, 10_000}[i%2]))
		for j := range saved {
			saved[j] = "a\r\n\x1a"[rng.IntN(4)]
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimSuffix(string(saved), "\x1a"))
		for _, r := range []io.Reader{strings.NewReader(string(saved)), iotest.OneByteReader(strings.NewReader(string(saved)))} {
			if got, err := io.ReadAll(transform.NewReader(r, normalizer{})); err != nil || string(got) != want {
				t.Fatalf("%.40q gives %.40q and %v", saved, got, err)
			}
		}
	}
}

func TestReadAllStaysWithinTheLimit(t *testing.T) {
	const characters = 10_000
	path := testkit.File(t, "list", []byte("\xff\xfe"+strings.Repeat("\x2d\x4e", characters))) // it grows by half as UTF-8
	for limit, want := range map[int64]string{1 << 20: strings.Repeat("中", characters), 25_000: "", 100: ""} {
		f, err := Open(path)
		testkit.Must(t, err)
		got, err := f.ReadAll(budget.New(limit))
		testkit.Must(t, f.Close())
		if got != want || (err != nil) != (want == "") {
			t.Errorf("limit %d: %d bytes and %v", limit, len(got), err)
		}
	}
}
