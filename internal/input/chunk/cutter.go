package chunk

import (
	"bytes"
	"errors"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// maxLineSize is the longest line where chunks must hold whole lines.
const maxLineSize = 16 << 20

// leastRead is the least room that is worth a read. A decoder leaves a little, as it ends with a whole match.
const leastRead = 1 << 10

const errLongLine = readerr.Message("the line is longer than 16 MiB, which is the limit under --field and --lines")

// A Chunker holds what the texts of one scan share. It is safe for concurrent use.
type Chunker struct {
	config  Config
	buffers bufferPool
}

// New returns a Chunker that cuts as config says.
func New(config Config) *Chunker {
	ownPart := max(config.sizeOr(streamBufferSize), streamBufferSize)
	return &Chunker{config: config, buffers: bufferPool{size: config.Behind + ownPart + config.Ahead}}
}

// A Text says how the chunks of one text are labelled.
type Text struct {
	Name    string
	Decoded bool
	Small   bool
}

// A Cutter cuts one text into chunks.
type Cutter struct {
	// Holes, if set, lets Cut pass over the holes of what it reads.
	Holes Holes

	config  *Config
	buffers *bufferPool
	out     emitter

	buffer       *buffer
	offset       int64 // of the buffer in the text
	from         int   // what is before it in the buffer has been emitted
	filled       int
	skippingLine bool // the rest of a line that is too long is still to come
}

// NewCutter returns a Cutter that hands its chunks to put, in order. put must see
// that each is released, and reports whether to go on.
func (c *Chunker) NewCutter(text Text, put func(Chunk) bool) *Cutter {
	return &Cutter{config: &c.config, buffers: &c.buffers, out: emitter{config: &c.config, text: text, put: put}}
}

// Cut reads r until it ends or no more is wanted. If r fails, Cut emits what is safe to
// scan and returns r's error, which the caller may pass on with Fail.
func (c *Cutter) Cut(r io.Reader) error {
	c.buffer = c.buffers.get(0)
	defer func() { c.buffer.release() }() // whichever buffer it is by then
	var err error
	for err == nil && !c.out.done() {
		c.skipHole()
		err = c.readMore(r)
	}
	if c.out.done() {
		return nil
	}
	c.filled = max(c.filled, c.from) // the file may have shrunk behind its mapped part
	if !errors.Is(err, io.EOF) {
		c.emitUpTo(c.config.endBeforeDamage(c.data(), c.from), false)
		return err
	}
	c.emitUpTo(c.filled, false)
	if !c.out.started {
		c.out.emit(Chunk{}) // an empty text is still an input
	}
	return nil
}

// CutWhole is Cut for a text of a known size, well under a megabyte, that fill puts at the start
// of a longer buffer. If fill reports false, so does CutWhole, and nothing was emitted.
func (c *Cutter) CutWhole(size int, fill func(buffer []byte) bool) bool {
	c.buffer = c.buffers.get(0)
	defer c.buffer.release()
	if !fill(c.buffer.bytes) {
		return false
	}
	c.filled = size
	c.emitUpTo(size, false)
	return true
}

// Fail emits an error at the place where Cut stopped.
func (c *Cutter) Fail(cause error) {
	failure := &Error{Offset: c.offset + int64(c.filled), InText: true, Cause: cause}
	c.out.emit(Chunk{Offset: c.offset + int64(c.from), Err: failure})
}

// StoppedEarly reports whether Cut left off because no more of the text was wanted.
func (c *Cutter) StoppedEarly() bool { return c.out.done() }

// Flush emits what can be scanned already, marked as Live. Only the reader that
// Cut is waiting for may call it.
func (c *Cutter) Flush() { c.emitScannable(true) }

func (c *Cutter) data() []byte { return c.buffer.bytes[:c.filled:c.filled] }

func (c *Cutter) readMore(r io.Reader) error {
	if c.borrowMore(r) {
		return nil
	}
	if len(c.buffer.bytes)-c.filled < leastRead {
		c.emitScannable(false)
		c.skipLineIfTooLong()
		c.moveToNewBuffer()
	}
	n, err := r.Read(c.buffer.bytes[c.filled:])
	c.filled += n
	if c.skippingLine {
		c.skipLine()
	}
	return err
}

// borrowMore goes on in a buffer of r's own, if r has one, and reports whether it had.
func (c *Cutter) borrowMore(r io.Reader) bool {
	lender, isLender := r.(stream.Lender)
	isInLongLine := c.skippingLine || c.buffer.free == nil
	if !isLender || isInLongLine {
		return false
	}
	end := c.config.scannableEnd(c.data(), c.from)
	dropped := max(end-c.config.Behind, 0)
	kept := c.data()[dropped:]
	loan := lender.Lend(len(kept))
	if loan.Size() == 0 {
		return false
	}
	c.emitUpTo(end, false)
	next := &buffer{bytes: loan.Buffer[loan.From-len(kept):], free: loan.Return}
	next.retain()
	c.moveTo(next, dropped)
	c.filled = len(next.bytes)
	return true
}

func (c *Cutter) emitScannable(live bool) {
	c.emitUpTo(c.config.scannableEnd(c.data(), c.from), live)
}

func (c *Cutter) emitUpTo(end int, live bool) {
	data := c.data()
	size := c.config.sizeOr(streamChunkSize)
	for c.from < end && !c.out.done() {
		to := min(c.from+size, end)
		if c.config.WholeLines {
			lastLine := lastLineStart(data[:to-1], c.from)
			to = lineEnd(data[:end], to-1)
			if isTooLong(data[lastLine:to]) {
				if lastLine == c.from {
					c.emitLongLineError()
					c.from = to
					continue
				}
				to = lastLine
			}
		}
		c.buffer.retain()
		c.out.emit(Chunk{Text: data, From: c.from, To: to, Offset: c.offset, Live: live, buffer: c.buffer})
		c.from = to
	}
}

func isTooLong(line []byte) bool { return len(bytes.TrimSuffix(line, []byte("\n"))) > maxLineSize }

// emitLongLineError puts an empty line in the place of the one at c.from, so that later lines keep their numbers.
func (c *Cutter) emitLongLineError() {
	start := c.offset + int64(c.from)
	failure := &Error{Offset: start, InText: true, LineOnly: true, Cause: errLongLine}
	c.out.emit(Chunk{Text: []byte("\n"), To: 1, Offset: start, Err: failure})
}

// skipLineIfTooLong keeps the buffers from growing without bound for a line that does not end.
func (c *Cutter) skipLineIfTooLong() {
	if c.filled-c.from <= maxLineSize+c.config.Ahead {
		return
	}
	if lineEnd(c.data(), c.from)-c.from > maxLineSize+len("\n") {
		c.emitLongLineError()
		c.skipLine()
	}
}

func (c *Cutter) skipLine() {
	c.from = lineEnd(c.data(), c.from)
	foundEnd := c.from > 0 && c.buffer.bytes[c.from-1] == '\n'
	c.skippingLine = !foundEnd
}

// moveToNewBuffer copies what is still needed, since chunks may be using the old buffer.
func (c *Cutter) moveToNewBuffer() {
	dropped := max(c.from-c.config.Behind, 0)
	c.moveTo(c.buffers.get(2*(c.filled-dropped)), dropped)
}

// moveTo puts the text at the start of next, but for its first bytes.
func (c *Cutter) moveTo(next *buffer, dropped int) {
	copy(next.bytes, c.data()[dropped:])
	c.buffer.release()
	c.buffer = next
	c.offset += int64(dropped)
	c.from -= dropped
	c.filled -= dropped
}
