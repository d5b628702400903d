package inflate

import (
	"bufio"
	"errors"
	"io"
	"math"
	"sync"
)

const (
	// stageSize is how much a Reader decodes at once for a caller whose own buffer is too small.
	stageSize = 64 << 10
	// bridgeSize is enough for a whole window of text, wherever its last match ends.
	bridgeSize = windowSize + maxMatch
)

// A Reader decodes a DEFLATE stream straight into its caller's buffer. It takes nothing past
// the stream's end from its input, and does not wait for input while it has text to return.
type Reader struct {
	kernels *kernels
	source  source
	decoder *decoder
	// pauseAt makes Read return at the first boundary between blocks from this bit on.
	pauseAt int64
	err     error

	// The stage has the window, and after it the text that has not been read yet.
	stage    output[uint8]
	unreadAt int
}

var readers = sync.Pool{New: func() any {
	return &Reader{decoder: &decoder{}, stage: output[uint8]{cells: make([]byte, windowSize+stageSize)}}
}}

// NewReader reads the stream at the front of br. The Reader must be closed, once.
func NewReader(br *bufio.Reader) *Reader {
	r, _ := readers.Get().(*Reader)
	r.kernels = bestKernels()
	r.reset(br)
	return r
}

func (r *Reader) reset(br *bufio.Reader) {
	r.source = newSource(br, 0)
	r.decoder.reset()
	r.pauseAt = math.MaxInt64
	r.err = nil
	r.setWindow(nil)
}

// Close frees the Reader's memory.
func (r *Reader) Close() error {
	r.reset(nil)
	readers.Put(r)
	return nil
}

// Flushed reports whether Read has reached a place where the writer flushed the stream.
func (r *Reader) Flushed() bool { return r.decoder.flushed && !r.hasUnread() }

// Read may overwrite all of p. At the first flush, and at pauseAt, it may return no text and no error.
func (r *Reader) Read(p []byte) (int, error) {
	var n int
	switch {
	case r.hasUnread() || r.err != nil:
		n = r.readStaged(p)
	case len(p) < stageSize:
		r.decodeToStage(stageSize)
		n = r.readStaged(p)
	default:
		n = r.decodeInto(p)
	}
	if r.hasUnread() {
		return n, nil
	}
	return n, r.err
}

func (r *Reader) hasUnread() bool { return r.unreadAt < r.stage.filled }

func (r *Reader) readStaged(p []byte) int {
	n := copy(p, r.stage.cells[r.unreadAt:r.stage.filled])
	r.unreadAt += n
	return n
}

// window returns the last of the text. All of it must have been read.
func (r *Reader) window() []byte { return lastWindow(r.stage.cells[:r.stage.filled]) }

func (r *Reader) setWindow(text []byte) {
	r.stage.filled = copy(r.stage.cells, lastWindow(text))
	r.unreadAt = r.stage.filled
}

func lastWindow[T cell](text []T) []T { return text[max(len(text)-windowSize, 0):] }

// decodeInto needs the window right before the text. So it decodes a window's worth on
// the stage first, and from there on p holds its own.
func (r *Reader) decodeInto(p []byte) int {
	out := output[uint8]{cells: p}
	if r.stage.filled > 0 {
		isFull := r.decodeToStage(bridgeSize)
		out.filled = r.readStaged(p)
		if !isFull {
			return out.filled
		}
	}
	r.decode(&out, 0)
	r.setWindow(p[:out.filled])
	return out.filled
}

func (r *Reader) decodeToStage(size int) (isFull bool) {
	if r.stage.filled+size > len(r.stage.cells) {
		r.setWindow(r.window())
	}
	out := output[uint8]{cells: r.stage.cells[:r.stage.filled+size], filled: r.stage.filled}
	isFull = r.decode(&out, r.stage.filled)
	r.stage.filled = out.filled
	return isFull
}

// decode adds to out, in which the text that is yet to be returned starts at newFrom.
func (r *Reader) decode(out *output[uint8], newFrom int) (isFull bool) {
	wasFlushed := r.decoder.flushed
	for r.err == nil {
		if r.source.isOverrun() { // it has been moved into a byte that is not loaded yet
			r.err = r.source.refill()
			continue
		}
		if r.decoder.isAtEnd() {
			r.source.finish()
			r.err = io.EOF
			break
		}
		err := r.decoder.decodeBlock(&r.source.bitReader, out, r.kernels.decode)
		switch {
		case errors.Is(err, errNeedsRoom):
			return true
		case errors.Is(err, errNeedsInput) && out.filled > newFrom:
			return false
		case errors.Is(err, errNeedsInput):
			r.err = r.source.refill()
		case err != nil:
			r.err = err
		case r.decoder.flushed != wasFlushed || r.source.position() >= r.pauseAt:
			return false
		}
	}
	return false
}
