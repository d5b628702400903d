package bench

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

var megabytes = flag.Int("mb", 2, "the size of the smaller hostile input, in MB")

var hostileRuns = [][2]string{
	{"at", "a@"}, {"scheme", "http://"}, {"nested", "http://a.com/?u="}, {"dots", "a."}, {"percent", "%25"}, {"encoded-at", "a%40"},
	{"brackets", "http://a.com/" + strings.Repeat("([", 100)}, {"open", "["}, {"colons", "a:"}, {"backslashes", `\`}, {"colours", "\x1b[0m"},
	{"soft-breaks", "a@b=\n"}, {"ids", "<a@b.com>"}, {"links", "]("}, {"list", "a.com,"}, {"letters", "a"},
	{"numbers", "1."}, {"schemes", "1.2+"}, {"groups", "1:"}, {"wide", "a.é"}, {"escaped-names", "%2Fa"}, {"near-misses", "notevil.com/"}, {"spaced", "a [.] "},
	{"two-readings", `abcdefgh\nas.com `}, {"within-words", "a.com_1.2.3.4-"},
}

var modes = []struct {
	name string
	find []scan.Mode
	deny []string
}{
	{name: "default"},
	{name: "schemes", find: []scan.Mode{scan.FindSchemes}},
	{name: "www", find: []scan.Mode{scan.FindWWW}},
	{name: "bare", find: []scan.Mode{scan.FindBare}},
	{name: "ip", find: []scan.Mode{scan.FindIP}},
	{name: "defanged", find: []scan.Mode{scan.FindDefanged}},
	{name: "relative", find: []scan.Mode{scan.FindRelative}},
	{name: "every", find: []scan.Mode{scan.FindSchemes, scan.FindWWW, scan.FindBare, scan.FindIP, scan.FindDefanged, scan.FindRelative}},
	{name: "deny", deny: []string{"evil.com"}},
}

// BenchmarkHostile scans one endless line of each kind, and one ten times as long.
// time-x10 should be near 10; alloc-MB, all that the longer scan allocated, bounds its memory.
func BenchmarkHostile(b *testing.B) {
	for _, run := range hostileRuns {
		b.Run("run="+run[0], func(b *testing.B) {
			text := bytes.Repeat([]byte(run[1]), *megabytes*10e6/len(run[1]))
			short, long := testkit.File(b, "short", text[:len(text)/10]), testkit.File(b, "long", text)
			for _, mode := range modes {
				b.Run("find="+mode.name, func(b *testing.B) {
					s, err := scan.New(scan.Options{Find: mode.find, Deny: mode.deny, Jobs: 1})
					testkit.Must(b, err)
					var shortTime, longTime time.Duration
					var allocated uint64
					for b.Loop() {
						elapsed, _ := measure(b, s, short)
						shortTime += elapsed
						elapsed, allocated = measure(b, s, long)
						longTime += elapsed
					}
					b.ReportMetric(float64(longTime)/float64(shortTime), "time-x10")
					b.ReportMetric(float64(len(text)*b.N)/1e6/longTime.Seconds(), "MB/s")
					b.ReportMetric(float64(allocated)/1e6, "alloc-MB")
				})
			}
		})
	}
}

// BenchmarkManySmallFiles sets the same text, as one file and as many, side by side.
func BenchmarkManySmallFiles(b *testing.B) {
	const files = 20_000
	text, dir := bytes.Repeat([]byte("GET https://example.com/index.html 200 and some more text\n"), 64), b.TempDir()
	for i := range files {
		testkit.Must(b, os.WriteFile(fmt.Sprintf("%s/%d.log", dir, i), text, 0o600))
	}
	whole := testkit.File(b, "whole", bytes.Repeat(text, files))
	s, err := scan.New(scan.Options{})
	testkit.Must(b, err)
	var extra time.Duration
	for b.Loop() {
		many, _ := measure(b, s, dir)
		one, _ := measure(b, s, whole)
		extra += many - one
	}
	b.ReportMetric(float64(extra.Microseconds())/float64(files*b.N), "µs/file")
}

func measure(b *testing.B, s *scan.Scanner, path string) (elapsed time.Duration, allocated uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	started := time.Now()
	summary, err := s.Write(b.Context(), io.Discard, scan.Output{}, path)
	elapsed = time.Since(started)
	runtime.ReadMemStats(&after)
	if err != nil || len(summary.Errors) > 0 || summary.Bytes == 0 {
		b.Fatal(err, summary.Errors, summary.Bytes)
	}
	return elapsed, after.TotalAlloc - before.TotalAlloc
}
