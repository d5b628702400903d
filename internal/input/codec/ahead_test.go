package codec

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

const ampleMemory = 1 << 30

// A reading is a way to read a stream of blocks.
type reading struct {
	jobs   int
	memory int64
	isPipe bool
}

// An outcome is what a reading gave.
type outcome struct {
	text       []byte
	err        error
	aheadReads int // how many reads were served by a block that was decoded ahead
}

func readsAheadBlock(r io.Reader) bool {
	switch r := r.(type) {
	case *bzip2Reader:
		return r.ahead.taken != nil
	case *xzReader:
		return r.scout != nil && r.scout.ahead.taken != nil
	}
	return false
}

// read lets the tasks finish before each read, so that the reader cannot outrun them.
func (how reading) read(t *testing.T, c *Codec, data []byte) (got outcome) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		memory := budget.New(how.memory)
		workers := NewWorkers(t.Context(), how.jobs, memory)
		file := kit.NewMemoryFile(data)
		src := Source{Reader: file.Buffered, Reserve: workers.Reserve, File: file, Workers: workers}
		if how.isPipe {
			src.Reader = bufio.NewReader(iotest.OneByteReader(bytes.NewReader(data)))
			src.File = nil
		}
		r := c.NewReader(src)
		buffer := make([]byte, 10_000*how.jobs)
		for got.err == nil {
			synctest.Wait()
			var n int
			n, got.err = r.Read(buffer)
			got.text = append(got.text, buffer[:n]...)
			if readsAheadBlock(r) {
				got.aheadReads++
			}
		}
		kit.Must(t, r.Close())
		if len(workers.slots) > 0 || memory.Reserved() > 0 || !memory.CanSpare(how.memory/8-1) {
			t.Errorf("%+v: a slot or memory is still held", how)
		}
	})
	return got
}

// decodeEveryWay returns what a reader without workers gives, and fails unless the others agree.
func decodeEveryWay(t *testing.T, c *Codec, data []byte) ([]byte, error) {
	t.Helper()
	want, wantErr := decode(t, c, data, reserveFreely)
	wantEnd := wantErr
	if wantEnd == nil {
		wantEnd = io.EOF
	}
	describe := func(err error) string { return fmt.Sprintf("%T %v", err, err) }
	for _, how := range []reading{{jobs: 3, memory: ampleMemory}, {jobs: 2, memory: ampleMemory, isPipe: true}} {
		got := how.read(t, c, data)
		if !bytes.Equal(got.text, want) || describe(got.err) != describe(wantEnd) {
			t.Fatalf("%+v: %d bytes and %#v, want %d and %#v", how, len(got.text), got.err, len(want), wantEnd)
		}
	}
	return want, wantErr
}

func TestBlocksAreDecodedAheadOnlyWithJobsAndMemory(t *testing.T) {
	text := kit.HostLines(0, 6000)
	for c, data := range map[*Codec][]byte{Bzip2: kit.Bzip2(text), XZ: kit.XZ(text)} {
		for how, wantsAhead := range map[reading]bool{
			{jobs: 2, memory: ampleMemory}:               true,
			{jobs: 16, memory: ampleMemory}:              true,
			{jobs: 2, memory: ampleMemory, isPipe: true}: c == Bzip2,
			{jobs: 1, memory: ampleMemory}:               false,
			{jobs: 2, memory: 32 << 10}:                  false,
		} {
			got := how.read(t, c, data)
			if !bytes.Equal(got.text, text) || !readerr.IsCleanEOF(got.err) || (got.aheadReads > 0) != wantsAhead {
				t.Errorf("%s, %+v: %d bytes, %d reads of blocks decoded ahead, %v", c.Name, how, len(got.text), got.aheadReads, got.err)
			}
		}
	}
}

func TestBlocksAreDecodedWhileOthersHoldEverySlot(t *testing.T) {
	for _, c := range []*Codec{Bzip2, XZ} {
		workers := NewWorkers(t.Context(), 2, budget.New(ampleMemory))
		for range workers.jobs {
			workers.acquireSlot(t.Context())
		}
		file := kit.NewMemoryFile(bytes.Repeat(samples()[c], 3))
		got, err := readAll(t, c, Source{Reader: file.Buffered, Reserve: workers.Reserve, File: file, Workers: workers})
		if err != nil || !bytes.Equal(got, bytes.Repeat(sample, 3)) {
			t.Errorf("%s: %d bytes, %v", c.Name, len(got), err)
		}
	}
}

func TestAnEarlyCloseFreesTheBlocksAhead(t *testing.T) {
	for _, c := range []*Codec{Bzip2, XZ} {
		memory := budget.New(ampleMemory)
		workers := NewWorkers(t.Context(), 2, memory)
		file := kit.NewMemoryFile(bytes.Repeat(samples()[c], 10))
		r := c.NewReader(Source{Reader: file.Buffered, Reserve: workers.Reserve, File: file, Workers: workers})
		_, err := r.Read(make([]byte, 1))
		kit.Must(t, err)
		kit.Must(t, r.Close())
		if len(workers.slots) > 0 || memory.Reserved() > 0 || !memory.CanSpare(ampleMemory/8-1) {
			t.Errorf("%s: a slot or memory is still held", c.Name)
		}
	}
}
