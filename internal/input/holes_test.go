package input

import (
	"bytes"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestZerosThatAreReadFromAHoleCountAsExpansion(t *testing.T) {
	manyHoles := kit.Sparse{Name: "s", Size: 1 << 40}
	for i := range int64(1000) {
		manyHoles.Fragments = append(manyHoles.Fragments, kit.Fragment{Offset: i << 20, Data: []byte("x")})
	}
	paddedGzip := kit.Sparse{Name: "s", Size: 1 << 60, Fragments: []kit.Fragment{{Data: kit.Gzip([]byte("text"))}}}
	for name, sparse := range map[string]kit.Sparse{"many holes": manyHoles, "a hole that a codec reads": paddedGzip} {
		sink := &recorder{}
		u := New(t.Context(), testConfig()).newUnitReader(sink)
		u.expansion.expanded.Store(freeExpansion - 1<<20) // so that the test need not read that much
		u.readStream("in", bytes.NewReader(sparse.Tar(kit.SparsePAX10)))
		if strings.Count(sink.log.String(), "raise --max-ratio") != 1 {
			t.Errorf("%s: %d bytes were read, and not refused once", name, sink.log.Len())
		}
	}
}
