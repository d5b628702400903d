//go:build unix

package fields

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

// Records that are changed a little fit their shapes, or nearly do. Each ends where reading on would fault.
func TestShapesAgreeWithTheParserOnEachKernel(t *testing.T) {
	page, rng, q := kit.GuardedPages(t, 16*os.Getpagesize()), rand.New(rand.NewPCG(1, 3)), queryOf(t, "a", "a.b", "c")
	q.Prepare()
	layout, fits := &Layout{format: jsonLines, lineEnd: '\n'}, 0
	read := func(r *Reader, text []byte, size int) string {
		r.Reset(text, Span{End: size}, 0, layout)
		r.Next()
		return fmt.Sprint(r.Span, r.Body, r.Kind, r.Has, r.Values)
	}
	for range 300 {
		learner, parser := NewReader(q), NewReader(q)
		seeds := []string{
			string(randomObject(rng, 0)), string(randomObject(rng, 0)),
			`{"a": [-1.5,false,null,true], "` + strings.Repeat("k", rng.IntN(70)) + `":` + strings.Repeat("1", 1+rng.IntN(70)) + `,"c":"x"}`,
		}
		for range 60 {
			record := pick(rng, seeds...)
			if at := rng.IntN(2 * len(record)); at < len(record) {
				change := pick(rng, "", `"`, `\`, "1", ".", "/", "e", "-", ",", "}", " ", "\n", "\\\n", "\xff")
				record = record[:at] + change + record[pick(rng, at, at+1, len(record)):]
			}
			record += pick(rng, "", "\n", "\r\n")
			text := page[len(page)-len(record)-followMargin:]
			copy(text, record+strings.Repeat(pick(rng, "1", `"}`, "x", `\`), followMargin))
			if steps := learner.shapes.steps; len(steps) > firstStep {
				var best, plain [mostHoles]filledHole
				last, count, end := bestFollowFunc()(steps, text, len(record), &best)
				plainLast, plainCount, plainEnd := followSteps(steps, text, len(record), &plain)
				if last != plainLast || end != plainEnd || !slices.Equal(best[:count], plain[:plainCount]) {
					t.Fatalf("%q: the kernels end at steps %d and %d", record, last, plainLast)
				}
				fits += min(last, 1)
			}
			// Without a margin, no shape is tried.
			if got, want := read(learner, text, len(record)), read(parser, text[:len(record)], len(record)); got != want {
				t.Fatalf("%q:\n got %s\nwant %s", record, got, want)
			}
		}
	}
	if fits < 3000 {
		t.Errorf("only %d records fitted a shape", fits)
	}
}
