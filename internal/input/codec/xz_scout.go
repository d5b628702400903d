package codec

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// xzMaxAhead is the largest block that is decoded ahead. Those of "xz -9 -T0" have 192 MiB.
const xzMaxAhead = 256 << 20

var errXZLargeBlock = errors.New("the block is too large to be decoded ahead")

// An xzScout walks a file ahead of its reader, and queues a task for each block. It needs
// no index, so it also serves a file that is cut short.
type xzScout struct {
	file  File
	ahead aheadQueue[*xzWorkspace]
	taken *xzWorkspace
	spare sync.Pool // of *xzWorkspace

	br        *bufio.Reader
	stored    stream.Counter // what br reads; it counts from the file's start
	parser    xzParser
	newest    int64 // the start of the last block that it came to
	isStopped bool  // by the end, damage or a large block
}

// An xzWorkspace is the memory that a block is decoded in.
type xzWorkspace struct {
	decoder xzDecoder
	text    []byte
}

func newXZScout(file File, workers *Workers) *xzScout {
	s := &xzScout{file: file, br: stream.Buffer(nil)}
	s.ahead.workers = workers
	s.spare.New = func() any { return new(xzWorkspace) }
	return s
}

// take returns the text of the block that the reader's parser stands at, if that was
// decoded ahead. The text lasts until the next call.
func (s *xzScout) take(reader xzParser) (text []byte, found bool) {
	if s.taken != nil {
		s.spare.Put(s.taken)
	}
	position := s.file.Position()
	if position > s.newest {
		s.restart(reader, position)
	}
	for !s.isStopped && !s.ahead.isFull() {
		s.isStopped = s.queueBlock() != nil
	}
	s.taken, found = s.ahead.take(position)
	if !found {
		return nil, false
	}
	return s.taken.text, true
}

func (s *xzScout) restart(reader xzParser, position int64) {
	s.stored = stream.Counter{Reader: s.file.NewReader(position), Count: position}
	s.br.Reset(&s.stored)
	s.parser = reader
	s.parser.br = s.br
	s.isStopped = false
}

func (s *xzScout) position() int64 { return s.stored.Count - int64(s.br.Buffered()) }

func (s *xzScout) queueBlock() error {
	header, err := s.parser.nextBlock()
	if err != nil {
		return err
	}
	s.newest = s.position()
	feed := newXZFeed(s.br, header)
	if err := feed.skip(); err != nil {
		return err
	}
	s.parser.endBlock(feed)
	stored := io.NewSectionReader(s.file, s.newest, s.position()-s.newest)
	header = header.fittedTo(feed.textSize)
	s.ahead.add(s.newest, header.dictionary()+feed.textSize, func(ctx context.Context) (*xzWorkspace, bool) {
		workspace, _ := s.spare.Get().(*xzWorkspace)
		return workspace, workspace.decode(ctx, header, stored, int(feed.textSize))
	})
	return nil
}

// decode reports whether the block is sound.
func (w *xzWorkspace) decode(ctx context.Context, header xzBlockHeader, stored io.Reader, textSize int) bool {
	br := stream.Buffer(stored)
	defer stream.Recycle(br)
	w.decoder.start(newXZFeed(br, header))
	buffer := slices.Grow(w.text[:0], textSize+1)[:textSize+1] // one more, to reach the end
	filled := 0
	var err error
	for err == nil && filled <= textSize && ctx.Err() == nil {
		var n int
		n, err = w.decoder.Read(buffer[filled:])
		filled += n
	}
	w.text = buffer[:filled]
	return readerr.IsCleanEOF(err)
}

func (s *xzScout) close() {
	s.ahead.close()
	stream.Recycle(s.br)
}
