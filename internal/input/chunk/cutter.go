package chunk

import (
	"bytes"
	"errors"
	"io"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input/stream"
)

// leastRead is the least room that is worth a read. A decoder leaves a little, as it ends with a whole match.
const leastRead = 1 << 10

// leastBeforeLoan keeps a reader that turns out to lend nothing from causing many small chunks.
const leastBeforeLoan = 256 << 10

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
	Name     string
	Decoded  bool
	Unpacked bool
	Small    bool
	Level    int
	Content  Content
	// InPieces says that the text is a part of another or has parts, so many of its chunks are small.
	InPieces bool
}

// A Cutter cuts one text into chunks.
type Cutter struct {
	// Holes, if set, lets Cut pass over the holes of what it reads.
	Holes Holes

	config   *Config
	buffers  *bufferPool
	out      emitter
	splitter *fields.Splitter // nil without Config.Records

	buffer       *buffer
	offset       int64 // of the buffer in the text
	from         int   // what is before it in the buffer has been emitted
	filled       int
	skippingLine bool // the rest of a line that is too long is still to come
}

// NewCutter returns a Cutter that hands its chunks to put, in order. put must see
// that each is released, and reports whether to go on.
func (c *Chunker) NewCutter(text Text, put func(Chunk) bool) *Cutter {
	cutter := &Cutter{config: &c.config, buffers: &c.buffers, out: emitter{config: &c.config, text: text, put: put}}
	if c.config.Records != nil {
		cutter.splitter = c.config.Records.NewSplitter()
	}
	return cutter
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
		c.emitScannable(false)
		c.emitUpTo(c.config.endBeforeDamage(c.data(), c.from), true, false)
		return err
	}
	c.emitUpTo(c.filled, true, false)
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
	c.emitUpTo(size, true, false)
	return true
}

// CutCopy is Cut for a whole text, of which it keeps a copy. Many such chunks can wait in little memory.
func (c *Cutter) CutCopy(text []byte) {
	c.buffer = &buffer{bytes: bytes.Clone(text)}
	c.buffer.retain()
	defer c.buffer.release()
	c.filled = len(text)
	c.emitUpTo(c.filled, true, false)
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
func (c *Cutter) Flush() {
	c.emitScannable(true)
	if c.out.started && !c.out.wasLive && !c.out.done() { // the rows of the last chunk are still held back
		c.out.emit(Chunk{Offset: c.offset + int64(c.from), Live: true})
	}
}

// Pause is Flush before the chunks of another text.
func (c *Cutter) Pause() { c.emitScannable(false) }

func (c *Cutter) data() []byte { return c.buffer.bytes[:c.filled:c.filled] }

func (c *Cutter) readMore(r io.Reader) error {
	if c.borrowMore(r) {
		return nil
	}
	if len(c.buffer.bytes)-c.filled < leastRead {
		c.emitScannable(false)
		c.skipRecordIfTooLong()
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
	if c.splitter != nil { // where the last record ends shows only as they are split
		if end-c.from >= leastBeforeLoan {
			c.emitRecords(end, false, false)
		}
		end = c.from
	}
	dropped := max(end-c.config.Behind, 0)
	kept := c.data()[dropped:]
	loan := lender.Lend(len(kept))
	if loan.Size() == 0 {
		return false
	}
	c.emitUpTo(end, false, false)
	next := &buffer{bytes: loan.Buffer[loan.From-len(kept):], free: loan.Return}
	next.retain()
	c.moveTo(next, dropped)
	c.filled = len(next.bytes)
	return true
}

func (c *Cutter) emitScannable(live bool) {
	c.emitUpTo(c.config.scannableEnd(c.data(), c.from), false, live)
}

// emitUpTo emits the text before end, but for a record that may go on. isAll says that none does.
func (c *Cutter) emitUpTo(end int, isAll, live bool) {
	if c.splitter != nil {
		c.emitRecords(end, isAll, live)
		return
	}
	for c.from < end && !c.out.done() {
		c.emit(Chunk{To: min(c.from+c.config.sizeOr(streamChunkSize), end), Live: live})
	}
}

// emit completes a chunk that goes on from the last one, and emits it.
func (c *Cutter) emit(next Chunk) {
	c.buffer.retain()
	next.buffer = c.buffer
	next.Text = c.data()
	next.From = c.from
	next.Offset = c.offset
	c.out.emit(next)
	c.from = next.To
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
