package codec

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	zstdSignature = "\x28\xb5\x2f\xfd"

	// zstdMaxWindow lifts the library's limits. The memory budget is the real one.
	zstdMaxWindow = 1 << 40
	// zstdMaxDoubledWindow is the largest window that gets twice its size, which saves moving it.
	zstdMaxDoubledWindow = 16 << 20
)

const errZstdDictionary = readerr.Message("the zstd data needs a dictionary, which is not supported; unpack it first")

var errNotZstd = errors.New("what follows a frame is not zstd")

// Zstd reads any number of Zstandard frames (RFC 8878), and lz4 that starts with a skippable frame.
var Zstd = &Codec{Name: "zstd", Signatures: []string{zstdSignature, skippableSignature}, NewReader: newZstdOrLZ4Reader}

var zstdFormat = memberFormat{signature: zstdSignature, newDecoder: newZstdDecoder}

type zstdDecoder struct {
	decoder     *zstd.Decoder // made for the first frame
	memory      window
	isUnchecked bool // the newest frame has no checksum
}

func newZstdDecoder(src Source) memberDecoder {
	return &zstdDecoder{memory: window{reserve: src.Reserve}}
}

func (d *zstdDecoder) skipPadding(br *bufio.Reader) error {
	if d.isUnchecked {
		return skipAfterUnchecked(br, errNotZstd, zstdSignature)
	}
	return skipToFrame(br)
}

func (d *zstdDecoder) start(br *bufio.Reader) error {
	if !mayStartFrame(br, zstdSignature) {
		return errNotZstd
	}
	header, err := peekZstdHeader(br)
	if err != nil {
		return err
	}
	if header.DictionaryID != 0 {
		return errZstdDictionary
	}
	d.isUnchecked = !header.HasCheckSum
	windowSize := zstdWindow(&header)
	needed := windowSize + min(windowSize, zstdMaxDoubledWindow)
	if needed > d.memory.size {
		if err := d.memory.resize(needed); err != nil {
			return err
		}
	}
	if d.decoder == nil {
		d.decoder, err = zstd.NewReader(nil,
			// One goroutine: the others have chunks to scan, and an idle input can then be noticed.
			zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(zstdMaxWindow),
			zstd.WithDecoderMaxMemory(zstdMaxWindow),
			zstd.WithDecoderLowmem(windowSize > zstdMaxDoubledWindow))
		if err != nil {
			return err
		}
	}
	return d.decoder.Reset(&zstdFrameReader{br: br, left: header.HeaderSize, hasChecksum: header.HasCheckSum})
}

func peekZstdHeader(br *bufio.Reader) (zstd.Header, error) {
	head, readErr := br.Peek(zstd.HeaderMaxSize)
	var header zstd.Header
	err := header.Decode(head)
	if errors.Is(err, io.ErrUnexpectedEOF) && readErr != nil {
		return header, readErr
	}
	return header, err
}

func zstdWindow(header *zstd.Header) int64 {
	if header.SingleSegment {
		return int64(min(header.FrameContentSize, zstdMaxWindow))
	}
	return int64(min(header.WindowSize, zstdMaxWindow))
}

func (d *zstdDecoder) Read(p []byte) (int, error) {
	n, err := d.decoder.Read(p)
	if errors.Is(err, zstd.ErrCRCMismatch) {
		return n, readerr.ErrChecksum
	}
	return n, err
}

// IsUrgent makes it a stream.Urger: without a checksum, a frame has nothing to wait for.
func (d *zstdDecoder) IsUrgent() bool { return d.isUnchecked }

func (d *zstdDecoder) close() {
	if d.decoder != nil {
		d.decoder.Close()
	}
	d.memory.release()
}

// A zstdFrameReader reads exactly one frame, by the sizes in its blocks' headers,
// because the library would go on to the next.
type zstdFrameReader struct {
	br          *bufio.Reader
	hasChecksum bool
	left        int // of the frame's header or the current block
	inLastBlock bool
}

func (f *zstdFrameReader) Read(p []byte) (int, error) {
	if f.left == 0 {
		if f.inLastBlock {
			return 0, io.EOF
		}
		if err := f.startBlock(); err != nil {
			return 0, readerr.NoEOF(err)
		}
	}
	n, err := f.br.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, readerr.NoEOF(err)
}

// startBlock peeks at a block's header: from the lowest, 1 bit for the last block, 2 for the type, 21 for the size.
func (f *zstdFrameReader) startBlock() error {
	const headerSize, checksumSize, runLengthType = 3, 4, 1
	head, err := f.br.Peek(headerSize)
	if err != nil {
		return err
	}
	header := int(head[0]) | int(head[1])<<8 | int(head[2])<<16
	f.inLastBlock = header&1 != 0
	blockType := header >> 1 & 0b11
	size := header >> 3
	if blockType == runLengthType {
		size = 1 // the byte to repeat
	}
	f.left = headerSize + size
	if f.inLastBlock && f.hasChecksum {
		f.left += checksumSize
	}
	return nil
}
