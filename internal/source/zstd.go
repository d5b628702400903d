package source

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

func decodeZstd(l *layer, br *bufio.Reader) io.ReadCloser {
	return decodeMembers(l, br, zstdMagic, func(reserve windowFunc) memberCodec {
		return &zstdCodec{reserve: reserve, release: func() {}}
	})
}

type zstdCodec struct {
	decoder *zstd.Decoder
	reserve windowFunc
	release func()
	window  int64
}

func (c *zstdCodec) start(br *bufio.Reader) (io.Reader, error) {
	head, readErr := br.Peek(zstd.HeaderMaxSize)
	var header zstd.Header
	if err := header.Decode(head); err != nil {
		if errors.Is(err, io.ErrUnexpectedEOF) && readErr != nil {
			return nil, readErr
		}
		return nil, err
	}
	const largest = 1 << 40 // the budget is the real limit
	window := int64(min(header.WindowSize, largest))
	if header.SingleSegment {
		window = int64(min(header.FrameContentSize, largest))
	}
	if window > c.window {
		c.release()
		var err error
		if c.release, err = c.reserve(window + min(window, zstdSlack)); err != nil {
			c.window = 0
			return nil, err
		}
		c.window = window
	}
	if c.decoder == nil {
		var err error
		// One goroutine: the others have chunks to scan, and an idle input can then be noticed.
		c.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largest),
			zstd.WithDecoderMaxMemory(largest), zstd.WithDecoderLowmem(window > zstdSlack))
		if err != nil {
			return nil, err
		}
	}
	frame := &zstdFrame{br: br, left: header.HeaderSize}
	if header.HasCheckSum {
		frame.checksum = 4
	}
	return c.decoder, c.decoder.Reset(frame)
}

// zstdSlack is the largest window that gets twice its size, which saves moving it.
const zstdSlack = 16 << 20

// skipPadding passes over skippable frames.
func (*zstdCodec) skipPadding(br *bufio.Reader) error {
	for {
		if err := skipZeros(br); err != nil {
			return err
		}
		head, _ := br.Peek(8)
		if len(head) < 8 || le.Uint32(head)&^0xF != 0x184D2A50 {
			return nil
		}
		if _, err := io.CopyN(io.Discard, br, 8+int64(le.Uint32(head[4:]))); err != nil {
			return unexpected(err)
		}
	}
}

func (c *zstdCodec) close() {
	if c.decoder != nil {
		c.decoder.Close()
	}
	c.release()
}

// A zstdFrame reads exactly one frame, by the sizes in its blocks' headers.
type zstdFrame struct {
	br       *bufio.Reader
	left     int // of the current header or block
	last     bool
	checksum int
}

func (f *zstdFrame) Read(p []byte) (int, error) {
	if f.left == 0 {
		if f.last {
			return 0, io.EOF
		}
		const headerSize, runLength = 3, 1
		head, err := f.br.Peek(headerSize)
		if err != nil {
			return 0, unexpected(err)
		}
		header := int(head[0]) | int(head[1])<<8 | int(head[2])<<16
		if f.left = headerSize + header>>3; header>>1&3 == runLength {
			f.left = headerSize + 1
		}
		if f.last = header&1 != 0; f.last {
			f.left += f.checksum
		}
	}
	n, err := f.br.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, unexpected(err)
}
