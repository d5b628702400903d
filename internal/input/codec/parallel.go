package codec

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

const (
	// regionSize divides a file for the search for members.
	regionSize = 1 << 20
	// maxEmptyRegions in a row without a signature end the search: the file is one big member.
	maxEmptyRegions = 128
	// searchStep is small, because members often are, and the first read then finds one.
	searchStep = 64 << 10
	// largeMember is the stored size from which a decoder that splits members does better than a segment.
	largeMember = 4 * regionSize
)

func isWorthSplitting(src Source) bool {
	return src.File != nil && src.Workers.jobs > 1 && src.File.Size() > 2*regionSize
}

// A parallelReader decodes a file of many members on several cores.
//
// Nothing says where a member starts, so it speculates. A segment starts at the first
// signature in each region of the file, and is decoded up to the first boundary between
// members in a later region. It is used only if the decoding before it ended exactly at
// its start, which proves that a member starts there. The serial reader fills the gaps.
type parallelReader struct {
	format  memberFormat
	file    File
	workers *Workers

	serial  serialReader
	current *segment // read instead of serial, if set
	next    *segment // taken from segments, and not reached yet
	output  output   // of current

	segments      chan *segment // in the file's order
	regionReached atomic.Int64  // by serial; there is no point in searching before it
	startSearch   func()        // nil once it has been called
	memberStart   int64         // of serial's last member
	cancel        context.CancelFunc
	running       sync.WaitGroup
}

func newParallelReader(format memberFormat, src Source) *parallelReader {
	ctx, cancel := context.WithCancel(src.Workers.ctx)
	r := &parallelReader{
		format:   format,
		file:     src.File,
		workers:  src.Workers,
		segments: make(chan *segment, src.Workers.jobs),
		cancel:   cancel,
	}
	r.serial = serialReader{decoder: format.newDecoder(src), br: src.Reader, shouldPause: r.switchToSegment}
	r.startSearch = func() {
		r.startSearch = nil
		r.running.Go(func() { r.startSegments(ctx) })
	}
	if !format.splitsMembers {
		r.startSearch()
	}
	return r
}

// startSegments starts a segment in each region but the first, as fast as slots become free.
func (r *parallelReader) startSegments(ctx context.Context) {
	defer close(r.segments)
	scratch := make([]byte, searchStep+len(r.format.signature)-1)
	emptyRegions := 0
	for region := int64(1); region*regionSize < r.file.Size(); region++ {
		if emptyRegions == maxEmptyRegions || ctx.Err() != nil {
			return
		}
		region = max(region, r.regionReached.Load()+1)
		start, found := r.findSignature(region, scratch)
		if !found {
			emptyRegions++
			continue
		}
		emptyRegions = 0
		if !r.workers.acquireSlot(ctx) {
			return
		}
		s := newSegment(ctx, r.workers, start)
		r.running.Go(func() { s.decode(r.format, r.file) })
		r.segments <- s // there is room for every slot
	}
}

func (r *parallelReader) findSignature(region int64, scratch []byte) (offset int64, found bool) {
	for at := region * regionSize; at < (region+1)*regionSize; at += searchStep {
		n, _ := r.file.ReadAt(scratch, at) // the serial reader will meet any error
		i := bytes.Index(scratch[:n], []byte(r.format.signature))
		if i >= 0 {
			return at + int64(i), true
		}
	}
	return 0, false
}

// switchToSegment reports whether a segment starts where the serial reader stands,
// and makes it the current one. Segments that start earlier were false starts.
func (r *parallelReader) switchToSegment() bool {
	position := r.file.Position()
	r.regionReached.Store(position / regionSize)
	lastSize := position - r.memberStart
	r.memberStart = position
	if r.startSearch != nil && 0 < lastSize && lastSize < largeMember {
		r.startSearch()
	}
	for {
		s := r.peekSegment()
		if s == nil || s.start > position {
			return false
		}
		r.next = nil
		if s.start == position {
			r.current = s
			return true
		}
		s.close()
	}
}

// peekSegment returns the next segment, or nil if none has been started.
func (r *parallelReader) peekSegment() *segment {
	if r.next == nil {
		select {
		case r.next = <-r.segments:
		default:
		}
	}
	return r.next
}

func (r *parallelReader) Read(p []byte) (int, error) {
	for len(r.output.unread) == 0 {
		r.output.free(r.workers.memory)
		if r.current == nil {
			n, err := r.serial.Read(p)
			paused := r.current != nil
			if !paused {
				return n, err
			}
		}
		if err := r.receiveOutput(); err != nil {
			return 0, err
		}
	}
	n := copy(p, r.output.unread)
	r.output.unread = r.output.unread[n:]
	return n, nil
}

// Lend makes it a stream.Lender.
func (r *parallelReader) Lend(headroom int) stream.Loan {
	if r.current != nil || len(r.output.unread) > 0 {
		return stream.Loan{}
	}
	return r.serial.Lend(headroom)
}

// receiveOutput waits for more of the current segment. At its end, the serial reader takes over.
func (r *parallelReader) receiveOutput() error {
	s := r.current
	next, ok := <-s.outputs
	if ok {
		r.output = next
		return nil
	}
	r.current = nil
	s.close()
	endedAtBoundary := readerr.IsCleanEOF(s.err) || errors.Is(s.err, errLargeWindow)
	if !endedAtBoundary {
		return s.err
	}
	r.file.MoveTo(s.end)
	return nil
}

func (r *parallelReader) Close() error {
	r.cancel()
	r.output.free(r.workers.memory)
	if r.current != nil {
		r.current.close()
	}
	if r.next != nil {
		r.next.close()
	}
	if r.startSearch != nil {
		close(r.segments)
	}
	for s := range r.segments {
		s.close()
	}
	r.running.Wait()
	return r.serial.Close()
}
