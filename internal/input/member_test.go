package input

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/domscan/domscan/internal/budget"
	kit "github.com/domscan/domscan/internal/testkit"
)

// A patientRecorder lets the decoders on other cores finish after each chunk.
type patientRecorder struct {
	recorder
	largestText int
}

func (r *patientRecorder) Put(c Chunk) bool {
	synctest.Wait()
	r.largestText = max(r.largestText, len(c.Text))
	return r.recorder.Put(c)
}

func TestALargeGzipMemberIsTheSameOnSeveralCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	text := kit.HostLines(0, 300_000)
	sound := kit.Gzip(text)
	for name, data := range map[string][]byte{
		"sound":     slices.Concat(sound, kit.Gzip(text[:1000])),
		"truncated": sound[:len(sound)*9/10],
		"corrupt":   kit.Flipped(sound, len(sound)*9/10),
	} {
		path := kit.File(t, "in", data)
		var serial, parallel patientRecorder
		for jobs, sink := range map[int]*patientRecorder{1: &serial, 4: &parallel} {
			synctest.Test(t, func(t *testing.T) {
				config := testConfig()
				config.Jobs, config.Memory = jobs, budget.New(1<<30)
				source := New(t.Context(), config)
				for unit := range source.Paths([]string{path}) {
					unit(sink)
				}
				if !config.Memory.CanSpare(config.Memory.Limit()/8 - 1) {
					t.Errorf("%s: memory is still borrowed", name)
				}
			})
		}
		got := parallel.log.String()
		if got != serial.log.String() || strings.HasSuffix(got, "}") == (name == "sound") {
			t.Errorf("%s: ends with %q, and on one core with %q", name, got[len(got)-200:], serial.log.String()[serial.log.Len()-200:])
		}
		if parallel.largestText <= serial.largestText {
			t.Errorf("%s: no chunk lay in a segment's buffer", name)
		}
	}
}
