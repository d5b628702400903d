package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/mikelolasagasti/xz"

	"github.com/domscan/domscan/internal/input/readerr"
)

// xzStep is how much text the library is asked for at a time. How much it gives before
// damage depends on the sizes of its reads, so those must not vary with the caller or a pipe.
const xzStep = 32 << 10

var errXZBlock = errors.New("a block cannot be decoded")

// An xzDecoder decodes one block at a time, and keeps its dictionary for the next.
type xzDecoder struct {
	library *xz.Reader
	feed    *xzFeed
	step    []byte
	unread  []byte // of step
	err     error
}

func (d *xzDecoder) dropDictionary() { d.library = nil }

func (d *xzDecoder) start(feed *xzFeed) {
	var err error
	if d.library == nil {
		d.step = make([]byte, xzStep)
		d.library, err = xz.NewReader(feed, math.MaxUint32) // the memory budget is the real limit
	} else {
		err = d.library.Reset(feed)
	}
	d.feed = feed
	d.unread = nil
	d.err = d.explain(err)
}

// Read returns io.EOF once the block's check has matched.
func (d *xzDecoder) Read(p []byte) (int, error) {
	if len(d.unread) == 0 && d.err == nil {
		n, err := d.library.Read(d.step)
		d.unread = d.step[:n]
		d.err = d.explain(err)
	}
	if len(d.unread) == 0 {
		return 0, d.err
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

// IsUrgent makes it a stream.Urger: without a check there is nothing to wait for.
func (d *xzDecoder) IsUrgent() bool { return !d.feed.header.stream.hasCheck() }

func (d *xzDecoder) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, xz.ErrBuf) && d.feed.isDrained:
		return d.feed.end
	case errors.Is(err, xz.ErrOptions):
		return errXZFilter
	case errors.Is(err, xz.ErrUnsupportedCheck):
		return errXZCheck
	case d.feed.inCheck && d.feed.header.stream.hasCheck():
		return readerr.ErrChecksum
	}
	return errXZBlock
}

// An xzFeed gives the library a stream that has one block and then breaks off. It finds the
// block's end by the headers of its LZMA2 chunks, and leaves br exactly there.
type xzFeed struct {
	br     *bufio.Reader
	header xzBlockHeader

	inserted  []byte // to give before any more of br
	left      int    // of a chunk, or of the padding and the check
	afterData bool
	inCheck   bool
	end       error // io.EOF if the block was whole
	isDrained bool  // the library has taken all, and asked for more

	// The sizes so far, as the index gives them.
	unpaddedSize int64
	textSize     int64
}

// newXZFeed puts header in the place of the one at the front of br.
func newXZFeed(br *bufio.Reader, header xzBlockHeader) *xzFeed {
	size, _ := br.Discard(len(header.stored)) // nextPart meets any error again
	return &xzFeed{br: br, header: header, inserted: slices.Concat(header.stream[:], header.stored), unpaddedSize: int64(size)}
}

// fitToBuffered fits the header of the block at the front of br to its text, if the whole block is buffered.
func fitToBuffered(br *bufio.Reader, header xzBlockHeader) xzBlockHeader {
	buffered, _ := br.Peek(br.Buffered()) // cannot fail
	feed := newXZFeed(bufio.NewReader(bytes.NewReader(buffered)), header)
	if feed.skip() != nil {
		return header
	}
	return header.fittedTo(feed.textSize)
}

// Read gives io.EOF for any error, which makes the library pass on the text that it has.
func (f *xzFeed) Read(p []byte) (int, error) {
	if f.left == 0 && f.end == nil {
		f.end = f.nextPart()
	}
	if len(f.inserted) > 0 {
		n := copy(p, f.inserted)
		f.inserted = f.inserted[n:]
		return n, nil
	}
	if f.end != nil {
		f.isDrained = true
		return 0, io.EOF
	}
	n, err := io.ReadFull(f.br, p[:min(len(p), f.left)])
	f.left -= n
	f.end = readerr.NoEOF(err)
	return n, nil
}

// skip passes over a block that is not too large to be decoded ahead.
func (f *xzFeed) skip() error {
	for max(f.textSize, f.unpaddedSize) <= xzMaxAhead {
		if _, err := f.br.Discard(f.left); err != nil {
			return readerr.NoEOF(err)
		}
		if f.inCheck {
			return nil
		}
		if err := f.nextPart(); err != nil {
			return err
		}
	}
	return errXZLargeBlock
}

func (f *xzFeed) nextPart() error {
	switch {
	case f.inCheck:
		f.inserted = []byte{xzIndexIndicator} // which the library takes only when it is done with the block
		return io.EOF
	case f.afterData:
		padding := roundUp(f.unpaddedSize, xzAlignment) - f.unpaddedSize
		checkSize := f.header.stream.checkSize()
		f.left = int(padding) + checkSize
		f.unpaddedSize += int64(checkSize)
		f.inCheck = true
		return nil
	}
	storedSize, textSize, err := peekLZMA2Chunk(f.br)
	f.left = storedSize
	f.unpaddedSize += int64(storedSize)
	f.textSize += int64(textSize)
	f.afterData = textSize == 0
	return readerr.NoEOF(err)
}

// peekLZMA2Chunk returns the sizes of a chunk. Only the last has no text.
func peekLZMA2Chunk(br *bufio.Reader) (storedSize, textSize int, err error) {
	// The first byte tells the kind. Sizes of 16 bits follow, each 1 too low.
	const (
		last, highestPlain, lowestPacked, lowestWithProperties = 0x00, 0x02, 0x80, 0xc0
		plainHeaderSize, packedHeaderSize                      = 3, 5
		highBitsOfTextSize                                     = 0x1f
	)
	sizeAt := func(field []byte) int { return int(binary.BigEndian.Uint16(field)) + 1 }
	header, err := br.Peek(1)
	if err != nil {
		return 0, 0, err
	}
	kind := header[0]
	switch {
	case kind == last:
		return 1, 0, nil
	case kind <= highestPlain:
		header, err = br.Peek(plainHeaderSize)
		if err != nil {
			return 0, 0, err
		}
		return plainHeaderSize + sizeAt(header[1:]), sizeAt(header[1:]), nil
	case kind < lowestPacked:
		return 0, 0, errXZBlock
	}
	header, err = br.Peek(packedHeaderSize)
	if err != nil {
		return 0, 0, err
	}
	storedSize = packedHeaderSize + sizeAt(header[3:])
	if kind >= lowestWithProperties {
		storedSize++
	}
	return storedSize, int(kind&highBitsOfTextSize)<<16 + sizeAt(header[1:]), nil
}
