package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/pierrec/lz4/v4"

	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	lz4Signature       = "\x04\x22\x4d\x18"
	lz4LegacySignature = "\x02\x21\x4c\x18"
	// lz4WordSize is the size of a signature, a block's header and a checksum.
	lz4WordSize = 4
)

// The flags of a frame, which follow its signature. A legacy frame has none.
const (
	lz4NeedsDictionary   = 1 << 0
	lz4HasChecksum       = 1 << 2
	lz4HasTextSize       = 1 << 3
	lz4HasBlockChecksums = 1 << 4
)

const errLZ4Dictionary = readerr.Message("the lz4 data needs a dictionary, which is not supported; unpack it first")

var (
	errNotLZ4    = errors.New("what follows a frame is not lz4")
	errLZ4Header = errors.New("a frame's header is damaged")
)

// LZ4 reads any number of LZ4 frames.
var LZ4 = &Codec{
	Name:       "lz4",
	Signatures: []string{lz4Signature, lz4LegacySignature},
	NewReader: func(src Source) io.ReadCloser {
		return lz4Reader{&serialReader{decoder: &lz4Decoder{library: lz4.NewReader(nil)}, br: src.Reader}}
	},
}

// An lz4Reader is a type of its own so that NameOf can tell it.
type lz4Reader struct{ io.ReadCloser }

type lz4Decoder struct {
	library     *lz4.Reader
	frame       lz4FrameReader
	isUnchecked bool // the newest frame has no checksum at its end
}

func (d *lz4Decoder) skipPadding(br *bufio.Reader) error {
	if d.isUnchecked {
		return skipAfterUnchecked(br, errNotLZ4, lz4Signature, lz4LegacySignature)
	}
	return skipToFrame(br)
}

func (d *lz4Decoder) start(br *bufio.Reader) error {
	if !mayStartFrame(br, lz4Signature, lz4LegacySignature) {
		return errNotLZ4
	}
	d.frame = lz4FrameReader{br: br}
	if err := d.frame.peekHeader(); err != nil {
		return err
	}
	d.isUnchecked = d.frame.flags&lz4HasChecksum == 0
	d.library.Reset(&d.frame)
	return nil
}

func (d *lz4Decoder) Read(p []byte) (int, error) {
	n, err := d.library.Read(p)
	switch {
	case errors.Is(err, lz4.ErrInvalidFrameChecksum):
		return n, readerr.ErrChecksum
	case errors.Is(err, lz4.ErrInvalidBlockChecksum): // the library gives no text of that block
		return n, readerr.Withheld{Cause: readerr.ErrChecksum}
	case errors.Is(err, lz4.ErrInvalidSourceShortBuffer):
		return n, errors.New("a block cannot be decoded, or needs a dictionary")
	}
	return n, err
}

// IsUrgent makes it a stream.Urger: without a checksum at its end, a frame has nothing to wait for.
func (d *lz4Decoder) IsUrgent() bool { return d.isUnchecked }

// close gives the library's buffers back to its pool.
func (d *lz4Decoder) close() { d.library.Reset(nil) }

// An lz4FrameReader reads exactly one frame, by the sizes in its blocks' headers,
// because the library would go on to the next. The library notices a cut.
type lz4FrameReader struct {
	br        *bufio.Reader
	isLegacy  bool
	flags     byte
	left      int64 // of the frame's header or the current block
	inEndMark bool
}

func (f *lz4FrameReader) peekHeader() error {
	const shortestSize, textSizeSize = 7, 8
	header, err := f.br.Peek(shortestSize)
	if bytes.HasPrefix(header, []byte(lz4LegacySignature)) {
		f.isLegacy = true
		f.left = lz4WordSize
		return nil
	}
	if err != nil {
		return err
	}
	f.flags = header[lz4WordSize]
	f.left = shortestSize + f.sizeIf(lz4HasTextSize, textSizeSize) + f.sizeIf(lz4NeedsDictionary, lz4WordSize)
	header, err = f.br.Peek(int(f.left))
	if err != nil {
		return err
	}
	if isValid, _ := lz4.ValidFrameHeader(header); !isValid {
		return errLZ4Header
	}
	if f.flags&lz4NeedsDictionary != 0 {
		return errLZ4Dictionary
	}
	return nil
}

// sizeIf returns the size of a field that only frames with flag have.
func (f *lz4FrameReader) sizeIf(flag byte, size int64) int64 {
	if f.flags&flag == 0 {
		return 0
	}
	return size
}

func (f *lz4FrameReader) Read(p []byte) (int, error) {
	if f.left == 0 {
		if err := f.startBlock(); err != nil {
			return 0, err
		}
	}
	n, err := f.br.Read(p[:min(int64(len(p)), f.left)])
	f.left -= int64(n)
	return n, err
}

func (f *lz4FrameReader) startBlock() error {
	const isStoredBit = 1 << 31
	if f.inEndMark {
		return io.EOF
	}
	head, err := f.br.Peek(lz4WordSize)
	if len(head) == 0 {
		return err
	}
	if err != nil {
		return readerr.NoEOF(err)
	}
	header := binary.LittleEndian.Uint32(head)
	// A legacy frame has no end mark. It ends with the input, or where padding or another frame starts.
	startsFrame := string(head) == lz4Signature || string(head) == lz4LegacySignature || isSkippable(head)
	switch {
	case f.isLegacy && (header == 0 || startsFrame):
		return io.EOF
	case header == 0:
		f.inEndMark = true
		f.left = lz4WordSize + f.sizeIf(lz4HasChecksum, lz4WordSize)
	default:
		f.left = lz4WordSize + int64(header&^isStoredBit) + f.sizeIf(lz4HasBlockChecksums, lz4WordSize)
	}
	return nil
}
