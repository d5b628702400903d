package fields

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/ascii"
)

// withOtherValues returns a line in which some letters and digits have changed, gone or doubled.
func withOtherValues(rng *rand.Rand, line string) string {
	var changed strings.Builder
	for _, c := range line {
		switch isInValue := strings.ContainsRune(ascii.Letters+ascii.Digits, c); {
		case !isInValue || rng.IntN(len(line)) > 1:
			changed.WriteRune(c)
		default:
			changed.WriteString(pick(rng, "", "7", "x", "é", `\`, `"`, string(c)+string(c), strings.Repeat(string(c), 70)))
		}
	}
	return changed.String()
}

func TestARouteReadsWhatItsPlanDoes(t *testing.T) {
	q := queryOf(t, "client", "query", "url", "referrer", "user", "status", "name")
	q.Prepare()
	rng := rand.New(rand.NewPCG(1, 5))
	for i, b := range builtIns {
		p, walked := q.plans[i], 0
		layout := &Layout{format: logLines, lineEnd: '\n', route: newRoute(p, []byte(b.sample))}
		if layout.route == nil {
			continue
		}
		for range 2000 {
			line := withOtherValues(rng, b.sample)
			read := func(how func(*Reader, *plan) bool) ([]Value, bool) {
				r, whole := NewReader(q), Span{End: len(line)}
				r.Reset([]byte(line+strings.Repeat("\n", rng.IntN(2)*walkMargin)), whole, 0, layout)
				r.startRecord(whole, whole)
				fits := how(r, p)
				return r.Values, fits
			}
			got, isWalked := read((*Reader).walk)
			want, fits := read((*Reader).match)
			if isWalked && fits { // a route also takes a line whose stamp is damaged
				walked++
				if !slices.Equal(got, want) {
					t.Fatalf("%s:\n got %v\nwant %v", line, got, want)
				}
			}
		}
		if walked < 200 {
			t.Errorf("%s: only %d lines took the route", b.name, walked)
		}
	}
}

func TestTheKernelWalksAsItsTwinDoes(t *testing.T) {
	q := queryOf(t, "client")
	q.Prepare()
	rng := rand.New(rand.NewPCG(1, 6))
	for i, b := range builtIns {
		route := newRoute(q.plans[i], []byte(b.sample))
		for n := 0; route != nil && n < 2000; n++ {
			text := []byte(withOtherValues(rng, b.sample) + strings.Repeat(pick(rng, "\n", " ", "a", "\xff"), walkMargin))
			size := len(text) - walkMargin - rng.IntN(2)*rng.IntN(20)
			if rng.IntN(3) == 0 {
				text[rng.IntN(size)] = byte(pick(rng, '\n', ' ', 0))
			}
			var got, want [mostLegs]run
			end, wantEnd := bestWalkFunc()(route.legs, text, size, &got), walkLegs(route.legs, text, size, &want)
			if end != wantEnd || end != misfit && got != want {
				t.Fatalf("%q: ends at %d with %v, want %d with %v", text[:size], end, got, wantEnd, want)
			}
		}
	}
}
