package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

const (
	zstdSignature          = "\x28\xb5\x2f\xfd"
	zstdSkippableSignature = "?\x2a\x4d\x18"

	// zstdMaxWindow lifts the library's limits. The memory budget is the real one.
	zstdMaxWindow = 1 << 40
	// zstdMaxDoubledWindow is the largest window that gets twice its size, which saves moving it.
	zstdMaxDoubledWindow = 16 << 20
)

// Zstd reads any number of Zstandard frames (RFC 8878).
var Zstd = &Codec{
	Name:       "zstd",
	Signatures: []string{zstdSignature, zstdSkippableSignature},
	NewReader:  memberFormat{signature: zstdSignature, newDecoder: newZstdDecoder}.newReader,
}

type zstdDecoder struct {
	decoder       *zstd.Decoder // made for the first frame
	reserve       ReserveFunc
	window        int64  // the size that memory is reserved for
	releaseMemory func() // nil if none is
}

func newZstdDecoder(src Source) memberDecoder { return &zstdDecoder{reserve: src.Reserve} }

// skipPadding passes over zeros and skippable frames.
func (*zstdDecoder) skipPadding(br *bufio.Reader) error {
	const sizeAt, headerSize = 4, 8
	for {
		if err := stream.SkipZeros(br); err != nil {
			return err
		}
		header, _ := br.Peek(headerSize) // start reports a short one
		if len(header) < headerSize || !isZstdSkippable(header) {
			return nil
		}
		size := headerSize + int64(binary.LittleEndian.Uint32(header[sizeAt:]))
		if _, err := io.CopyN(io.Discard, br, size); err != nil {
			return readerr.NoEOF(err)
		}
	}
}

func isZstdSkippable(header []byte) bool {
	const lowestFirstByte, highestFirstByte = 0x50, 0x5f
	return lowestFirstByte <= header[0] && header[0] <= highestFirstByte && magic.Match(header, zstdSkippableSignature)
}

func (d *zstdDecoder) start(br *bufio.Reader) error {
	header, err := peekZstdHeader(br)
	if err != nil {
		return err
	}
	window := zstdWindow(&header)
	if err := d.reserveWindow(window); err != nil {
		return err
	}
	if d.decoder == nil {
		d.decoder, err = zstd.NewReader(nil,
			// One goroutine: the others have chunks to scan, and an idle input can then be noticed.
			zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(zstdMaxWindow),
			zstd.WithDecoderMaxMemory(zstdMaxWindow),
			zstd.WithDecoderLowmem(window > zstdMaxDoubledWindow))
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

func (d *zstdDecoder) reserveWindow(window int64) error {
	if window <= d.window {
		return nil
	}
	d.releaseWindow()
	release, err := d.reserve(window + min(window, zstdMaxDoubledWindow))
	if err != nil {
		return err
	}
	d.window = window
	d.releaseMemory = release
	return nil
}

func (d *zstdDecoder) releaseWindow() {
	if d.releaseMemory != nil {
		d.releaseMemory()
	}
	d.window = 0
	d.releaseMemory = nil
}

func (d *zstdDecoder) Read(p []byte) (int, error) {
	n, err := d.decoder.Read(p)
	if errors.Is(err, zstd.ErrCRCMismatch) {
		return n, readerr.ErrChecksum
	}
	return n, err
}

func (d *zstdDecoder) close() {
	if d.decoder != nil {
		d.decoder.Close()
	}
	d.releaseWindow()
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
