package codec

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/dsnet/compress/bzip2"

	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	// bzip2MaxSymbols is the most that a block may have, at level 9.
	bzip2MaxSymbols = 900_000
	// bzip2MaxKept is the most text of a block that is kept. Long runs of one byte can make it 46 MB.
	bzip2MaxKept = 4 << 20
	// bzip2BlockMemory is the size of a bzip2Block. The library takes 8 bytes for each symbol.
	bzip2BlockMemory = 8*bzip2MaxSymbols + bzip2MaxKept
	// bzip2MaxStoredSize is well above the most symbols at 20 bits each, with their tables.
	bzip2MaxStoredSize = 4 << 20
	// bzip2Header goes before every block. A lower level would only allow fewer symbols.
	bzip2Header = bzip2Signature + "9"
)

const errBzip2Randomized = readerr.Message("the bzip2 data is corrupt or has a randomized block, which is not supported; unpack it first")

var errBzip2Block = errors.New("a block cannot be decoded")

// A bzip2Block is a block whose checksum has matched, and the memory that it was decoded in.
type bzip2Block struct {
	start int64
	end   int64 // up to 7 bits too far
	size  int   // of its text

	library   bzip2.Reader
	isDrained bool          // library has given all its text
	feed      *bufio.Reader // what library reads
	buffer    *[bzip2MaxKept]byte
}

var bzip2Blocks = sync.Pool{New: func() any {
	return &bzip2Block{feed: bufio.NewReader(nil), buffer: new([bzip2MaxKept]byte)}
}}

// decodeBzip2Block decodes and verifies the block whose mark is at start.
func decodeBzip2Block(input *bzip2Input, start int64) (*bzip2Block, error) {
	isRandomized, err := input.bits(start+bzip2MarkBits+bzip2ChecksumBits, 1)
	if err != nil {
		return nil, err
	}
	if isRandomized == 1 {
		return nil, errBzip2Randomized
	}
	block, _ := bzip2Blocks.Get().(*bzip2Block)
	block.start = start
	if err := block.decode(input); err != nil {
		block.free()
		return nil, err
	}
	return block, nil
}

// rewind gives the library a stream that starts with this block.
func (b *bzip2Block) rewind(input *bzip2Input) {
	stored := io.LimitReader(&bzip2Shifter{input: input, position: b.start}, bzip2MaxStoredSize)
	b.feed.Reset(io.MultiReader(strings.NewReader(bzip2Header), stored))
	if !b.isDrained {
		b.library = bzip2.Reader{} // Reset would keep the rest of the last block, or its error
	}
	b.isDrained = false
	_ = b.library.Reset(b.feed) // it never fails
}

// position is how far the library has read, rounded up to whole bytes from the block's start.
func (b *bzip2Block) position() int64 {
	return b.start + 8*(b.library.InputOffset-int64(len(bzip2Header)))
}

func (b *bzip2Block) decode(input *bzip2Input) error {
	b.rewind(input)
	// The library takes in the whole block before it gives any text.
	n, err := b.library.Read(b.buffer[:])
	b.size = n
	b.end = b.position()
	if err != nil {
		return b.explain(err, input)
	}
	b.cutFeed()
	for err == nil {
		n, err = b.library.Read(b.buffer[b.size%bzip2MaxKept:])
		b.size += n
	}
	// The library goes on to the next mark only if the checksum has matched.
	wentOn := b.position() > b.end || readerr.IsTruncation(err)
	if !wentOn {
		return b.explain(readerr.ErrChecksum, input)
	}
	b.isDrained = true
	return nil
}

// cutFeed keeps the library from decoding the next block. It leaves only the bytes that the
// library may have peeked at and expects to find buffered, which are too few for a block.
func (b *bzip2Block) cutFeed() {
	const mostPeeked = 8
	peeked, _ := b.feed.Peek(min(mostPeeked, b.feed.Buffered())) // cannot fail
	b.feed.Reset(bytes.NewReader(bytes.Clone(peeked)))
	_, _ = b.feed.Peek(len(peeked)) // fills the buffer
}

// explain returns the cause of a failure.
func (b *bzip2Block) explain(err error, input *bzip2Input) error {
	isShorterThanLimit := input.end() < b.start+8*bzip2MaxStoredSize
	ranOut := readerr.IsTruncation(err) && isShorterThanLimit
	usedFiller := b.end > input.end()
	switch {
	case ranOut || usedFiller:
		return readerr.NoEOF(input.err)
	case errors.Is(err, readerr.ErrChecksum):
		return err
	}
	return errBzip2Block
}

// text decodes the block again if it was too large to keep. input must still hold it.
func (b *bzip2Block) text(input *bzip2Input) io.Reader {
	if b.size <= bzip2MaxKept {
		return bytes.NewReader(b.buffer[:b.size])
	}
	b.rewind(input)
	return io.LimitReader(&b.library, int64(b.size))
}

func (b *bzip2Block) free() {
	b.feed.Reset(nil)
	bzip2Blocks.Put(b)
}
