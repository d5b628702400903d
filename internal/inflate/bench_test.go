package inflate

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

var benchFiles = flag.String("gzip", "", "a pattern of gzip files, each of one member, to time instead of a generated one")

func forEachMember(b *testing.B, run func(b *testing.B, member []byte)) {
	if *benchFiles == "" {
		run(b, kit.Gzip(kit.HostLines(0, 1<<20)))
		return
	}
	paths, err := filepath.Glob(*benchFiles)
	kit.Must(b, err)
	for _, path := range paths {
		member, err := os.ReadFile(path)
		kit.Must(b, err)
		b.Run("file="+filepath.Base(path), func(b *testing.B) { run(b, member) })
	}
}

// consume takes the text as a scan does, and returns its size.
func consume(b *testing.B, r io.Reader) (size int64) {
	p := make([]byte, 1<<20)
	for {
		if loan := stream.Borrow(r, 0); loan.Size() > 0 {
			size += int64(loan.Size())
			loan.Return()
			continue
		}
		n, err := r.Read(p)
		size += int64(n)
		if err == io.EOF {
			return size
		}
		kit.Must(b, err)
	}
}

func decodeMember(b *testing.B, member []byte, k *kernels, cores int) int64 {
	file := kit.NewMemoryFile(member)
	var help *Help
	if cores > 1 {
		help = &Help{File: file, Cores: budget.NewCores(cores), Memory: budget.New(testMemory)}
		help.Cores.Enter()
	}
	g, err := NewGzipReader(file.Buffered, help)
	kit.Must(b, err)
	defer g.Close() //nolint:errcheck // it only frees memory
	g.kernels = k
	return consume(b, g)
}

func timed(total *time.Duration, work func()) {
	start := time.Now()
	work()
	*total += time.Since(start)
}

// BenchmarkDecode runs the decoders in turn, and reports how many times as fast each is as another.
func BenchmarkDecode(b *testing.B) {
	forEachMember(b, func(b *testing.B, member []byte) {
		var klauspost, portable, oneCore, allCores time.Duration
		var size int64
		cores := runtime.GOMAXPROCS(0)
		for b.Loop() {
			timed(&klauspost, func() {
				r, err := gzip.NewReader(stream.Buffer(bytes.NewReader(member)))
				kit.Must(b, err)
				size += consume(b, r)
			})
			timed(&portable, func() { decodeMember(b, member, &portableKernels, 1) })
			timed(&oneCore, func() { decodeMember(b, member, bestKernels(), 1) })
			timed(&allCores, func() { decodeMember(b, member, bestKernels(), cores) })
		}
		b.ReportMetric(float64(size)/1e6/oneCore.Seconds(), "MB/s")
		b.ReportMetric(klauspost.Seconds()/oneCore.Seconds(), "x-klauspost")
		b.ReportMetric(klauspost.Seconds()/portable.Seconds(), "portable-x-klauspost")
		b.ReportMetric(oneCore.Seconds()/allCores.Seconds(), fmt.Sprintf("%d-cores-x-1", cores))
	})
}

// BenchmarkSegment decodes a member in segments alone, on one core. It reports their cost
// against that of the serial decoder, and the share of it that no other core could take.
func BenchmarkSegment(b *testing.B) {
	forEachMember(b, func(b *testing.B, member []byte) {
		var serial, recording, confirming, replaying time.Duration
		var size, segmentsSize int64
		for b.Loop() {
			timed(&serial, func() { size = decodeMember(b, member, bestKernels(), 1) })
			file, bits := kit.NewMemoryFile(member), 8*int64(len(member))
			span := usualPace.span(bits, size)
			window, table := make([]byte, windowSize), newCellTable() // what the window holds changes no cost
			for from := int64(0); from < bits; from += span {
				s := &segment{kernels: bestKernels(), from: from, until: from + span, recorded: make(chan struct{})}
				timed(&recording, func() { s.record(file) })
				if s.size > 0 {
					timed(&confirming, func() { s.confirm(window, table) })
					timed(&replaying, s.replay)
					timed(&confirming, func() { s.crc = joinCRCs(1, s.crc, s.size) })
				}
				segmentsSize += int64(s.size)
				s.free()
			}
		}
		covered := float64(segmentsSize) / float64(size*int64(b.N))
		perText := func(d time.Duration) float64 { return d.Seconds() / covered / serial.Seconds() }
		b.ReportMetric(perText(recording+confirming+replaying), "x-serial")
		b.ReportMetric(perText(replaying), "replay-x-serial")
		b.ReportMetric(100*perText(confirming), "%-serial-share")
		b.ReportMetric(100*covered, "%-covered")
	})
}
