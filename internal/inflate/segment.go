package inflate

import (
	"errors"
	"hash/crc32"
	"sync"
	"sync/atomic"

	"github.com/domscan/domscan/internal/input/stream"
)

const (
	// A segment ends early if it has this much text, or this many tokens.
	maxSegmentText   = 4 << 20
	maxSegmentTokens = 512 << 10

	// firstMarker and the cells above it stand for the bytes of the window before a segment.
	firstMarker = 1<<16 - windowSize
	// ringSize keeps a segment's cells in the second-level cache.
	ringSize = 4 * windowSize
	// headroom before a segment's text holds its window, and then what the borrower of the text puts there.
	headroom = 3 * windowSize

	recordingSize  = 8*maxSegmentTokens + 2*ringSize + stream.BufferSize
	textBufferSize = headroom + maxSegmentText + outputMargin
)

// A segment is a part of a stream that is decoded before the text in front of it is known. It takes three steps:
//
//	record   guesses at a start, and turns the symbols from there on into tokens
//	confirm  takes the window, and makes the next one; only this step must wait for the segment before
//	replay   turns the tokens into text
//
// In a log each line repeats earlier ones, so the unknown window shows through to a segment's very
// end. Replacing its bytes one by one would cost more than the replay, which copies whole matches.
type segment struct {
	kernels *kernels
	// It starts at the first inner block from the bit from on, and ends at the first one from until on.
	from, until int64
	stopped     atomic.Bool // it is to end where it is
	recorded    chan struct{}

	// These are set once recorded is closed. The segment is of no use if it has no text.
	recording  *recording
	start, end int64 // in bits
	size       int   // of its text

	replayOnce sync.Once
	text       *textBuffer
	crc        uint32
}

// A recording is the memory that a segment needs until it is replayed.
type recording struct {
	decoder *decoder
	// out has every token, but only the last cells, which become the next window.
	out output[uint16]
}

type textBuffer [textBufferSize]byte

var (
	recordings = sync.Pool{New: func() any {
		return &recording{decoder: &decoder{}, out: output[uint16]{cells: make([]uint16, ringSize), tokens: make([]token, 0, maxSegmentTokens)}}
	}}
	textBuffers = sync.Pool{New: func() any { return new(textBuffer) }}
)

func newRecording() *recording {
	r, _ := recordings.Get().(*recording)
	r.decoder.reset()
	r.out.tokens = r.out.tokens[:0]
	r.out.filled = windowSize
	for i := range r.out.cells[:windowSize] {
		r.out.cells[i] = uint16(firstMarker + i)
	}
	return r
}

// record never fails: it ends before whatever it cannot take, which the serial reader then meets in its turn.
func (s *segment) record(file File) {
	defer close(s.recorded)
	br := stream.Buffer(file.NewReader(s.from >> 3))
	defer stream.Recycle(br)
	in := newSource(br, s.from)
	if !findBlock(&in, s.until, &s.stopped) {
		return
	}
	s.recording = newRecording()
	s.start = in.position()
	for more := true; more && !s.stopped.Load(); {
		more = s.recordMore(&in)
	}
	s.end = in.position()
}

// recordMore takes a block's header, or some of its symbols. It reports whether to go on.
func (s *segment) recordMore(in *source) bool {
	d := s.recording.decoder
	var err error
	switch {
	case d.isAtEnd() || d.isInStoredBlock():
		return false
	case d.inBlock:
		err = s.recordSymbols(in)
	case in.position() >= s.until && startsInnerBlock(in.peek()):
		return false
	default:
		err = d.startBlock(&in.bitReader)
	}
	switch {
	case errors.Is(err, errNeedsInput):
		return in.refill() == nil
	case errors.Is(err, errNeedsRoom):
		return s.makeRoom()
	}
	return err == nil
}

func (s *segment) recordSymbols(in *source) error {
	out := &s.recording.out
	before := out.filled
	out.cells = out.cells[:min(ringSize, before+maxSegmentText-s.size)]
	err := decodeSymbols(s.recording.decoder, &in.bitReader, out, s.kernels.record)
	s.size += out.filled - before
	return err
}

// makeRoom drops the cells before the window. It reports false if the segment is full.
func (s *segment) makeRoom() bool {
	out := &s.recording.out
	out.filled = copy(out.cells, lastWindow(out.cells[:out.filled]))
	return s.size+maxMatch <= maxSegmentText && len(out.tokens) < cap(out.tokens)
}

func (s *segment) isRecorded() bool {
	select {
	case <-s.recorded:
		return true
	default:
		return false
	}
}

// stop ends the recording, and waits for that.
func (s *segment) stop() {
	s.stopped.Store(true)
	<-s.recorded
}

// A cellTable has the byte that each cell stands for.
type cellTable [1 << 16]byte

func newCellTable() *cellTable {
	var table cellTable
	for c := range 256 {
		table[c] = byte(c)
	}
	return &table
}

// confirm gives the segment the text before it, a whole window, and replaces that with the window at its end.
func (s *segment) confirm(window []byte, table *cellTable) {
	s.text, _ = textBuffers.Get().(*textBuffer)
	copy(s.text[headroom-windowSize:], window)
	copy(table[firstMarker:], window)
	out := &s.recording.out
	for i, c := range lastWindow(out.cells[:out.filled])[:len(window)] {
		window[i] = table[c]
	}
}

// replay returns once the text is there, whichever goroutine has made it.
func (s *segment) replay() {
	s.replayOnce.Do(func() {
		const tokensAtOnce = 4 << 10 // so that their text is still in the cache for its checksum
		at := headroom
		for tokens := s.recording.out.tokens; len(tokens) > 0; {
			count := min(len(tokens), tokensAtOnce)
			end := s.kernels.replay(tokens[:count], s.text[:], at)
			s.crc = crc32.Update(s.crc, crc32.IEEETable, s.text[at:end])
			tokens = tokens[count:]
			at = end
		}
		s.freeRecording()
	})
}

func (s *segment) freeRecording() {
	if s.recording != nil {
		recordings.Put(s.recording)
		s.recording = nil
	}
}

// free must not be called while the segment is recorded or replayed.
func (s *segment) free() {
	s.freeRecording()
	if s.text != nil {
		textBuffers.Put(s.text)
		s.text = nil
	}
}
