package inflate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/klauspost/compress/flate"

	"github.com/domscan/domscan/internal/budget"
	kit "github.com/domscan/domscan/internal/testkit"
)

const testMemory = 4 << 30

// A trial is one way to read a member on several cores.
type trial struct {
	cores   int
	span    int64 // in bytes
	kernels *kernels
	memory  int64
	// beforeRead is synctest.Wait to let every segment finish. Otherwise the reader races them.
	beforeRead func()
}

// A trialReader takes loans and reads in turn.
type trialReader struct {
	*GzipReader
	beforeRead func()
	calls      int
}

func (r *trialReader) Read(p []byte) (int, error) {
	r.calls++
	if r.beforeRead != nil {
		r.beforeRead()
	}
	if r.calls%2 == 0 {
		return r.GzipReader.Read(p[:len(p)>>(r.calls%12)])
	}
	loan := r.Lend(headroom)
	if loan.Size() == 0 {
		return r.GzipReader.Read(p[:stageSize])
	}
	clear(loan.Buffer[:loan.From])
	return loan.MoveTo(p), nil
}

// run also returns how many bytes of the member were jumped over.
func (c trial) run(t testing.TB, member []byte) (outcome, int64) {
	file := kit.NewMemoryFile(append([]byte("before"), member...))
	_, _ = file.Buffered.Discard(len("before"))
	help := &Help{File: file, Cores: budget.NewCores(c.cores), Memory: budget.New(c.memory)}
	help.Cores.Enter() // for the reader itself
	g, err := NewGzipReader(file.Buffered, help)
	kit.Must(t, err)
	g.kernels = c.kernels
	g.pace = pace{startAfter: windowSize, minSpan: 8 * c.span, maxSpan: 8 * c.span}
	got := readAll(&trialReader{GzipReader: g, beforeRead: c.beforeRead}, file.Buffered, maxSegmentText)
	kit.Must(t, g.Close())
	if !help.Memory.CanSpare(help.Memory.Limit()/8 - 1) {
		t.Fatal("memory is still borrowed")
	}
	return got, file.Skipped
}

// checkTrials holds patient and racing trials against the serial reader. It returns the least that a patient one jumped over.
func checkTrials(t *testing.T, member []byte, name string, spans ...int64) (leastSkipped int64) {
	t.Helper()
	want := gunzip(member)
	leastSkipped = int64(len(member))
	for i, cores := range []int{2, 3, 16} {
		for j, span := range spans {
			c := trial{cores: cores, span: span, kernels: []*kernels{bestKernels(), &portableKernels}[(i+j)%2], memory: testMemory}
			name := fmt.Sprintf("%s, %d cores, span %d", name, cores, span)
			got, _ := c.run(t, member)
			got.mustEqual(t, want, name)
			synctest.Test(t, func(t *testing.T) {
				c.beforeRead = synctest.Wait
				got, skipped := c.run(t, member)
				got.mustEqual(t, want, name)
				leastSkipped = min(leastSkipped, skipped)
			})
		}
	}
	return leastSkipped
}

func TestSegmentsGiveTheText(t *testing.T) {
	text := variedText(1, 1<<20)
	for _, level := range []int{flate.HuffmanOnly, 1, 5, 9} {
		member := append(asGzip(deflate(text, level, 3000), text), kit.Gzip(text[:200_000])...)
		if got := gunzip(member); got.err != nil || !bytes.Equal(got.text, text) {
			t.Fatalf("level %d: %v", level, got)
		}
		if skipped := checkTrials(t, member, fmt.Sprint("level ", level), 4000, 30_000); skipped < int64(len(member)/4) {
			t.Errorf("level %d: segments served for only %d of %d bytes", level, skipped, len(member))
		}
		checkTrials(t, member, fmt.Sprint("level ", level), 1, 300)
	}
}

func TestSegmentsWithUnusualCodes(t *testing.T) {
	packed := randomStream(1, 120)
	if skipped := checkTrials(t, asGzip(packed, oracle(packed).text), "random codes", 2000); skipped == 0 {
		t.Error("no segment was used")
	}
}

func TestFullSegmentsHandOverWithinABlock(t *testing.T) {
	var tight []byte
	for seed := range uint64(12) {
		tight = append(tight, bytes.Repeat(variedText(seed, 5000), 200)...)
	}
	for name, c := range map[string]struct {
		text  []byte
		level int
		span  int64
	}{
		"text":   {tight, 2, 30_000},
		"tokens": {kit.Noise(1, 3<<20), flate.HuffmanOnly, 900_000},
	} {
		member := asGzip(deflate(c.text, c.level, 500_000), c.text)
		if skipped := checkTrials(t, member, name, c.span); skipped == 0 {
			t.Errorf("%s: no segment was used", name)
		}
	}
}

func TestPlantedHeadersAreNotBelieved(t *testing.T) {
	planted := deflate(bytes.Repeat(kit.HostLines(5000, 300), 20), 5, 2000)
	stored := deflate(bytes.Repeat(planted, 4), flate.NoCompression, 1<<20)
	if skipped := checkTrials(t, asGzip(stored, oracle(stored).text), "stored", 500, 5000); skipped != 0 {
		t.Errorf("%d bytes were taken from false starts", skipped)
	}

	// A stream without its last block can be followed by another.
	unended := func(text []byte, level int) []byte {
		var packed bytes.Buffer
		w, _ := flate.NewWriter(&packed, level)
		for piece := range slices.Chunk(text, 5000) {
			_, _ = w.Write(piece)
			_ = w.Flush()
		}
		return packed.Bytes()
	}
	var mixed []byte
	for seed := range uint64(5) {
		mixed = slices.Concat(mixed, unended(variedText(seed, 150_000), 5), unended(planted, flate.NoCompression))
	}
	mixed = append(mixed, deflate(nil, 5, 1)...)
	if skipped := checkTrials(t, asGzip(mixed, oracle(mixed).text), "mixed", 2000); skipped == 0 {
		t.Error("no segment was used")
	}
}

func TestDamageIsTheSameWithSegments(t *testing.T) {
	text := variedText(2, 200_000)
	member := asGzip(deflate(text, 5, 2000), text)
	for at := len(member) - 1; at > len(gzipHeader); at -= 3001 {
		checkTrials(t, member[:at], fmt.Sprint("cut at ", at), 3000)
		checkTrials(t, kit.Flipped(member, at), fmt.Sprint("damage at ", at), 3000)
	}
}

func TestSegmentsNeedACoreAndMemory(t *testing.T) {
	text := variedText(3, 300_000)
	member := asGzip(deflate(text, 5, 2000), text)
	for name, c := range map[string]trial{"one core": {cores: 1, memory: testMemory}, "little memory": {cores: 4, memory: 4 * segmentMemory}} {
		synctest.Test(t, func(t *testing.T) {
			c.span, c.kernels, c.beforeRead = 3000, bestKernels(), synctest.Wait
			got, skipped := c.run(t, member)
			got.mustEqual(t, outcome{text: text}, name)
			if skipped != 0 {
				t.Errorf("%s: segments served for %d bytes", name, skipped)
			}
		})
	}
}

func TestFindBlockFindsEveryInnerBlock(t *testing.T) {
	packed := append(randomStream(2, 40), make([]byte, maxHeaderSize)...)
	var want, got []int64
	in := bitReader{data: packed}
	out := output[uint8]{cells: make([]byte, 8<<20)}
	for d := new(decoder); !d.isAtEnd(); {
		if startsInnerBlock(in.peek()) {
			want = append(want, int64(in.pos))
		}
		kit.Must(t, d.decodeBlock(&in, &out, decodeSteps))
	}
	search := newSource(bufio.NewReader(bytes.NewReader(packed)), 0)
	for findBlock(&search, 8*int64(len(packed)), new(atomic.Bool)) {
		got = append(got, search.position())
		search.pos++
	}
	if len(want) != 39 || !slices.Equal(got, want) {
		t.Errorf("found blocks at the bits %v, want %v", got, want)
	}
}

// FuzzSegments puts the fuzzed blocks after a whole window, where segments can begin.
func FuzzSegments(f *testing.F) {
	var window bytes.Buffer
	w, _ := flate.NewWriter(&window, 5)
	_, _ = w.Write(bytes.Repeat(variedText(1, 1000), stageSize/1000+1))
	kit.Must(f, w.Flush())
	f.Add(deflate(variedText(2, 12_000), 5, 700), uint8(200))
	f.Add(deflate(bytes.Repeat(kit.HostLines(0, 60), 100), 9, 20_000), uint8(30))
	f.Add(randomStream(3, 8), uint8(100))
	f.Fuzz(func(t *testing.T, blocks []byte, span uint8) {
		packed := slices.Concat(window.Bytes(), blocks)
		plain := oracle(packed)
		member := append(asGzip(packed[:len(packed)-plain.left], plain.text), make([]byte, maxHeaderSize)...)
		want := gunzip(member)
		if plain.err == nil && (want.err != nil || !bytes.Equal(want.text, plain.text)) {
			t.Fatalf("got %v, but the oracle %v", want, plain)
		}
		for name, k := range allKernels {
			synctest.Test(t, func(t *testing.T) {
				got, _ := trial{cores: 3, span: 1 + 4*int64(span), kernels: k, memory: testMemory, beforeRead: synctest.Wait}.run(t, member)
				got.mustEqual(t, want, name)
			})
		}
	})
}

func TestCloseStopsTheSegments(t *testing.T) {
	text := variedText(4, 1<<20)
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left
		file := kit.NewMemoryFile(asGzip(deflate(text, 5, 3000), text))
		help := &Help{File: file, Cores: budget.NewCores(4), Memory: budget.New(testMemory)}
		g, err := NewGzipReader(file.Buffered, help)
		kit.Must(t, err)
		g.pace = pace{startAfter: windowSize, minSpan: 80_000, maxSpan: 80_000}
		for g.ahead.Size() == 0 && !errors.Is(err, io.EOF) {
			synctest.Wait()
			_, err = g.Read(make([]byte, 100))
		}
		kit.Must(t, err)
		kit.Must(t, g.Close())
		if !help.Memory.CanSpare(help.Memory.Limit()/8 - 1) {
			t.Error("memory is still borrowed")
		}
	})
}
