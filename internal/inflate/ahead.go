package inflate

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/stream"
)

// A File gives random access to the bytes that a bufio.Reader reads in order.
type File interface {
	Size() int64
	// NewReader returns an independent reader from offset on.
	NewReader(offset int64) io.Reader
	// Position returns the offset of the bufio.Reader's next byte.
	Position() int64
	// MoveTo makes the bufio.Reader go on from offset.
	MoveTo(offset int64)
}

// Help is what a member needs to be decoded on several cores.
type Help struct {
	File   File
	Cores  *budget.Cores
	Memory *budget.Budget
}

// A pace says when segments begin, and how long they are.
type pace struct {
	startAfter       int64 // bytes of text; at least a window
	minSpan, maxSpan int64 // in bits of the file
}

// usualPace leaves small members alone. A shorter span would often hold no block's start, and
// a longer one more tokens than fit.
var usualPace = pace{startAfter: 2 << 20, minSpan: 8 * 32 << 10, maxSpan: 8 * 512 << 10}

// span returns one that holds about usualSegmentText, where so many bits held so many bytes of text.
func (p pace) span(bits, text int64) int64 {
	return min(max(usualSegmentText*bits/text, p.minSpan), p.maxSpan)
}

const (
	segmentMemory = recordingSize + textBufferSize
	// usualSegmentText leaves room for text that is packed more tightly than that before it.
	usualSegmentText = maxSegmentText * 3 / 4
	segmentsPerCore  = 2
	// After n useless segments in a row, the next starts 2ⁿ spans ahead, up to this n.
	maxBackOff = 6
)

// A lookahead has idle cores decode the segments in front of a Reader.
//
// The Reader never waits for a segment to end. When it gets to one, it stops it, and takes it only
// if it stands between two blocks at the segment's very start, which proves the guess. Then it jumps
// to the segment's end. It decodes all that no segment has, so a wrong guess only costs time.
type lookahead struct {
	Help
	pace   pace
	reader *Reader
	table  *cellTable

	started   chan *segment // in the file's order
	next      *segment      // taken from started, and not reached yet
	confirmed []*segment    // the Reader has jumped over them, and their text comes next
	lastSeen  progress      // when span was last set

	// The goroutine that starts segments reads these, and is woken by moved.
	position, span atomic.Int64 // in bits
	covered        atomic.Int64 // the bits of the segments that have not been reached
	unread         atomic.Int32 // segments
	misses         atomic.Int32
	moved          chan struct{}

	cancel  context.CancelFunc
	running sync.WaitGroup
}

// progress is a place in a stream.
type progress struct{ bit, text int64 }

// newLookahead begins once r has decoded so many bytes of text.
func newLookahead(r *Reader, help Help, pace pace, decoded int64) *lookahead {
	ctx, cancel := context.WithCancel(context.Background())
	a := &lookahead{
		Help: help, pace: pace, reader: r, table: newCellTable(), cancel: cancel,
		started: make(chan *segment, segmentsPerCore*help.Cores.Count()),
		moved:   make(chan struct{}, 1),
	}
	// So far the reader has counted from its stream's start. Segments count from the file's.
	streamStart := help.File.Position() - r.source.offset
	r.source.offset += streamStart
	a.lastSeen = progress{bit: 8 * streamStart}
	a.fitSpan(decoded)
	a.announce(decoded)
	a.running.Go(func() { a.startSegments(ctx) })
	return a
}

// startSegments starts one whenever a core is idle, as long as there is memory for it.
func (a *lookahead) startSegments(ctx context.Context) {
	var planned int64 // where the last one ends
	for a.awaitRoom(ctx) && a.Cores.EnterIdle(ctx) {
		span := a.span.Load()
		// The Reader has a span of its own to decode first, so it gets there about when the segment is done.
		from := max(planned, a.position.Load()+a.covered.Load()+span<<a.misses.Load())
		if from >= 8*a.File.Size() {
			a.Cores.Leave()
			return
		}
		planned = from + span
		s := &segment{kernels: a.reader.kernels, from: from, until: planned, recorded: make(chan struct{})}
		a.Memory.Borrow(segmentMemory)
		a.unread.Add(1)
		a.covered.Add(span)
		a.started <- s // awaitRoom saw that it fits
		a.running.Go(func() {
			defer a.Cores.Leave()
			s.record(a.File)
		})
	}
}

// awaitRoom reports false if ctx was done first.
func (a *lookahead) awaitRoom(ctx context.Context) bool {
	for int(a.unread.Load()) == cap(a.started) || !a.Memory.CanSpare(segmentMemory) {
		select {
		case <-a.moved:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// take returns the text that comes next and its CRC-32, if a segment has it. If none has, the
// Reader is to go on, and will pause in time for the next one. So many bytes of text came before.
func (a *lookahead) take(decoded int64) (text stream.Loan, crc uint32) {
	for a.confirmNext() {
	}
	a.announce(decoded)
	if len(a.confirmed) == 0 {
		return stream.Loan{}, 0
	}
	s := a.confirmed[0]
	a.confirmed = a.confirmed[1:]
	s.replay()
	a.unread.Add(-1)
	a.Memory.Return(recordingSize)
	memory := a.Memory
	return stream.Loan{Buffer: s.text[:headroom+s.size], From: headroom, Return: func() {
		s.free()
		memory.Return(textBufferSize)
	}}, s.crc
}

// confirmNext jumps over the next segment or drops it, and reports true, if the Reader has got that far.
func (a *lookahead) confirmNext() bool {
	r := a.reader
	position := r.source.position()
	s := a.peek()
	if s == nil {
		r.pauseAt = position + a.span.Load()
		return false
	}
	r.pauseAt = s.from
	isBetweenBlocks := !r.decoder.inBlock && !r.decoder.isLast && r.err == nil
	if position < s.from || !isBetweenBlocks || r.hasUnread() {
		return false
	}
	hasOtherText := len(a.confirmed) > 0
	if hasOtherText && !s.isRecorded() {
		return false
	}
	s.stop()
	if s.size > 0 && position < s.start {
		r.pauseAt = s.start
		return false
	}
	a.next = nil
	if s.size > 0 && position == s.start {
		a.misses.Store(0)
		a.jumpOver(s)
	} else {
		a.misses.Store(min(a.misses.Load()+1, maxBackOff))
		a.drop(s)
	}
	a.position.Store(r.source.position())
	a.covered.Add(s.from - s.until)
	return true
}

// peek returns the next segment, or nil if none has been started.
func (a *lookahead) peek() *segment {
	if a.next == nil {
		select {
		case a.next = <-a.started:
		default:
		}
	}
	return a.next
}

func (a *lookahead) jumpOver(s *segment) {
	r := a.reader
	s.confirm(r.window(), a.table)
	r.decoder, s.recording.decoder = s.recording.decoder, r.decoder // it may have ended within a block
	a.File.MoveTo(s.end >> 3)
	r.source = newSource(r.source.br, s.end)

	// The Reader has nothing better to do than to replay the first one itself.
	if len(a.confirmed) > 0 {
		a.Cores.Enter()
		a.running.Go(func() {
			defer a.Cores.Leave()
			s.replay()
		})
	}
	a.confirmed = append(a.confirmed, s)
}

// announce tells startSegments where the Reader is.
func (a *lookahead) announce(decoded int64) {
	for _, s := range a.confirmed {
		decoded += int64(s.size)
	}
	if decoded-a.lastSeen.text >= usualSegmentText {
		a.fitSpan(decoded)
	}
	a.position.Store(a.reader.source.position())
	select {
	case a.moved <- struct{}{}:
	default:
	}
}

// fitSpan goes by how tightly the latest text was packed.
func (a *lookahead) fitSpan(decoded int64) {
	now := progress{bit: a.reader.source.position(), text: decoded}
	a.span.Store(a.pace.span(now.bit-a.lastSeen.bit, now.text-a.lastSeen.text))
	a.lastSeen = now
}

func (a *lookahead) drop(s *segment) {
	s.free()
	a.unread.Add(-1)
	a.Memory.Return(segmentMemory)
}

// close returns once nothing reads the file any more.
func (a *lookahead) close() {
	a.cancel()
	unused := a.confirmed
	takeStarted := func() {
		for s := a.peek(); s != nil; s = a.peek() {
			s.stopped.Store(true)
			unused = append(unused, s)
			a.next = nil
		}
	}
	takeStarted()
	a.running.Wait()
	takeStarted() // one may have been started meanwhile
	for _, s := range unused {
		a.drop(s)
	}
}
