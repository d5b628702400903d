package codec

import (
	"bytes"
	"errors"
	"io"
	"math/bits"

	"github.com/domscan/domscan/internal/input/readerr"
)

// Bzip2 reads any number of bzip2 streams.
var Bzip2 = &Codec{
	Name: "bzip2",
	// "BZh" and a level could be text, so the mark of a block or of the end must follow.
	Signatures: []string{"BZh?1AY&SY", "BZh?\x17\x72\x45\x38\x50\x90"},
	NewReader:  newBzip2Reader,
}

// A stream is a row of bits, in which only the header starts at a whole byte:
//
//	"BZh", level | block mark, checksum, data | block mark ... | end mark, checksum of the checksums
//
// Every position in the bzip2 files counts bits.
const (
	bzip2Signature    = "BZh"
	bzip2BlockMark    = 0x314159265359
	bzip2EndMark      = 0x177245385090
	bzip2MarkBits     = 48
	bzip2ChecksumBits = 32
)

var (
	errNotBzip2    = errors.New("what follows a stream is not bzip2")
	errBzip2Level  = errors.New("a stream has no valid block size")
	errBzip2NoMark = errors.New("the start of a block is missing")
)

// A bzip2Reader passes on no text of a block until its checksum has matched. A corrupt
// block is shuffled text, full of names that never were.
type bzip2Reader struct {
	input bzip2Input
	scout bzip2Scout
	ahead aheadQueue[*bzip2Block]

	position int64
	slack    int64 // how many bits after position the next mark may start
	inStream bool
	checksum uint32 // of the stream's blocks so far

	block *bzip2Block // nil before the first
	text  io.Reader   // of block
	err   error
}

func newBzip2Reader(src Source) io.ReadCloser {
	r := &bzip2Reader{input: bzip2Input{br: src.Reader}, text: bytes.NewReader(nil)}
	r.ahead.workers = src.Workers
	r.scout = bzip2Scout{input: &r.input, ahead: &r.ahead, wouldWait: src.wouldWait}
	return r
}

func (r *bzip2Reader) Read(p []byte) (int, error) {
	for r.err == nil {
		n, err := r.text.Read(p)
		if !readerr.IsCleanEOF(err) {
			return n, err
		}
		r.err = r.advance()
	}
	return 0, r.err
}

// advance reads a stream's header, a block or a stream's end.
func (r *bzip2Reader) advance() error {
	r.input.discardBefore(r.position)
	if !r.inStream {
		return withheld(r.startStream())
	}
	mark, err := r.findMark()
	if err != nil {
		return withheld(err)
	}
	checksum, err := r.input.bits(r.position+bzip2MarkBits, bzip2ChecksumBits)
	if err != nil {
		return err
	}
	if mark == bzip2EndMark {
		return r.endStream(uint32(checksum))
	}
	r.checksum = bits.RotateLeft32(r.checksum, 1) ^ uint32(checksum)
	return withheld(r.readBlock())
}

func (r *bzip2Reader) startStream() error {
	if r.position > 0 {
		if err := r.skipZeros(); err != nil {
			return err
		}
	}
	for _, want := range []byte(bzip2Signature) {
		c, err := r.readByte()
		if err != nil {
			return err
		}
		if c != want {
			return errNotBzip2
		}
	}
	digit, err := r.readByte()
	if err != nil {
		return err
	}
	if digit < '1' || digit > '9' {
		return errBzip2Level
	}
	r.inStream = true
	r.slack = 0
	r.checksum = 0
	return nil
}

func (r *bzip2Reader) readByte() (byte, error) {
	c, err := r.input.bits(r.position, 8)
	r.position += 8
	return byte(c), err
}

// skipZeros returns io.EOF if nothing else follows.
func (r *bzip2Reader) skipZeros() error {
	for r.input.has(r.position + 8) {
		if r.input.from(r.position)[0] != 0 {
			return nil
		}
		r.position += 8
		r.input.discardBefore(r.position)
	}
	return r.input.err
}

// findMark moves to the next mark. Marks cannot overlap within the slack, so at most one is there.
func (r *bzip2Reader) findMark() (uint64, error) {
	for at := r.position; at <= r.position+r.slack; at++ {
		mark, err := r.input.bits(at, bzip2MarkBits)
		if err != nil {
			return 0, err
		}
		if mark == bzip2BlockMark || mark == bzip2EndMark {
			r.position = at
			return mark, nil
		}
	}
	return 0, errBzip2NoMark
}

func (r *bzip2Reader) endStream(checksum uint32) error {
	if checksum != r.checksum {
		// Not withheld: if a block is missing, the text on its two sides was joined.
		return readerr.ErrChecksum
	}
	r.position = roundUp(r.position+bzip2MarkBits+bzip2ChecksumBits, 8)
	r.inStream = false
	return nil
}

func (r *bzip2Reader) readBlock() error {
	r.freeBlock()
	if r.ahead.workers != nil {
		r.scout.lookAhead(r.position)
	}
	block, found := r.ahead.take(r.position)
	if !found {
		var err error
		block, err = decodeBzip2Block(&r.input, r.position)
		if err != nil {
			return err
		}
	}
	r.block = block
	r.text = block.text(&r.input)
	// The library does not tell how much of its last byte it used.
	r.slack = 7
	r.position = block.end - r.slack
	return nil
}

func (r *bzip2Reader) freeBlock() {
	if r.block != nil {
		r.block.free()
	}
	r.block = nil
}

func (r *bzip2Reader) Close() error {
	r.ahead.close()
	r.freeBlock()
	return nil
}
