package codec

import (
	"context"
	"io"
	"sync"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/stream"
)

const (
	outputSize = 1 << 20
	// maxQueuedOutputs is how far a segment may be decoded before its turn.
	maxQueuedOutputs = 32
)

// A segment is a run of members that is decoded speculatively. It holds a slot of the Workers until it is closed.
type segment struct {
	ctx     context.Context
	cancel  context.CancelFunc
	workers *Workers
	start   int64
	outputs chan output

	// These are set before outputs is closed.
	end int64 // the last boundary between members that was reached
	err error // io.EOF if all went well
}

func newSegment(ctx context.Context, workers *Workers, start int64) *segment {
	ctx, cancel := context.WithCancel(ctx)
	return &segment{ctx: ctx, cancel: cancel, workers: workers, start: start, outputs: make(chan output, maxQueuedOutputs)}
}

// decode runs up to the first boundary between members in a later region.
func (s *segment) decode(format memberFormat, file File) {
	defer close(s.outputs)
	s.workers.cores.Enter()
	defer s.workers.cores.Leave()
	stored := &stream.Counter{Reader: file.NewReader(s.start)}
	br := stream.Buffer(stored)
	defer stream.Recycle(br)
	decoder := format.newDecoder(Source{Reserve: s.workers.reserveSmall})
	defer decoder.close()

	members := &serialReader{decoder: decoder, br: br, shouldPause: func() bool {
		s.end = s.start + stored.Count - int64(br.Buffered())
		isInLaterRegion := s.end/regionSize > s.start/regionSize
		return isInLaterRegion || s.ctx.Err() != nil
	}}
	for s.err == nil {
		s.err = s.sendOutput(members)
	}
	if members.exhausted {
		s.end = s.start + stored.Count
	}
}

func (s *segment) sendOutput(r io.Reader) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	decoded, err := readOutput(r, s.workers.memory)
	s.outputs <- decoded // close drains the channel, so this cannot block for good
	for s.shouldWaitForMemory() {
		s.outputs <- output{} // fills the channel, and so blocks, without taking memory
	}
	return err
}

func (s *segment) shouldWaitForMemory() bool {
	isAhead := len(s.outputs) > 1
	return isAhead && !s.workers.memory.CanSpare(0) && s.ctx.Err() == nil
}

// close stops the decoding, and frees the segment's memory and its slot.
func (s *segment) close() {
	s.cancel()
	for unused := range s.outputs {
		unused.free(s.workers.memory)
	}
	s.workers.releaseSlot()
}

// An output is one buffer of a segment's decoded bytes. The zero value is an empty one.
type output struct {
	buffer *[outputSize]byte
	unread []byte // of buffer
}

var outputBuffers = sync.Pool{New: func() any { return new([outputSize]byte) }}

// readOutput fills a buffer from r. Unlike io.ReadFull, it returns r's error as it is.
func readOutput(r io.Reader, memory *budget.Budget) (output, error) {
	buffer, _ := outputBuffers.Get().(*[outputSize]byte)
	filled := 0
	var err error
	for filled < outputSize && err == nil {
		var n int
		n, err = r.Read(buffer[filled:])
		filled += n
	}
	memory.Borrow(outputSize)
	return output{buffer: buffer, unread: buffer[:filled]}, err
}

func (o *output) free(memory *budget.Budget) {
	if o.buffer != nil {
		memory.Return(outputSize)
		outputBuffers.Put(o.buffer)
	}
	*o = output{}
}
