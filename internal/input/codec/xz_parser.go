package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"hash/crc64"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// A stream is a header, its blocks, an index of their sizes and a footer. Each is padded
// to 4 bytes. See https://tukaani.org/xz/xz-file-format.txt.
const (
	xzAlignment       = 4
	xzIndexIndicator  = 0 // where a block has the size of its header
	xzFooterSignature = "YZ"
)

const (
	errXZFilter = readerr.Message("the xz data uses a filter or an option that is not supported, such as ARM64 or RISC-V BCJ; unpack it first")
	errXZCheck  = readerr.Message("the xz data uses a kind of checksum that is not supported; unpack it first")
)

var (
	errNotXZ          = errors.New("what follows a stream is not xz")
	errXZStreamHeader = errors.New("a stream's header is damaged")
	errXZBlockHeader  = errors.New("a block's header is damaged")
	errXZIndex        = errors.New("its index does not match its blocks")
	errXZFooter       = errors.New("a stream's footer is damaged")
)

// An xzStreamHeader is the signature, two bytes of flags, and their CRC-32.
type xzStreamHeader [12]byte

func (h xzStreamHeader) flags() []byte { return h[len(xzSignature):][:2] }

func (h xzStreamHeader) hasCheck() bool { return h.checkSize() > 0 }

// checkSize is the size of the checksum after each block: 0, or three kinds each of 4, 8, 16, 32 and 64.
func (h xzStreamHeader) checkSize() int {
	kind := h.flags()[1] & 0x0f
	if kind == 0 {
		return 0
	}
	return 4 << ((kind - 1) / 3)
}

// An xzIndex sums up what a stream's index must say, so that memory does not grow with its blocks.
type xzIndex struct {
	blocks      uint64
	recordsSize int64
	recordsSum  uint64
}

var xzIndexTable = crc64.MakeTable(crc64.ECMA)

// An xzParser reads and verifies all that lies between blocks. A copy can go on from the same place.
type xzParser struct {
	br       *bufio.Reader
	header   xzStreamHeader
	inStream bool
	index    xzIndex
}

// nextBlock moves to the start of a block, or returns io.EOF.
func (p *xzParser) nextBlock() (xzBlockHeader, error) {
	for {
		if !p.inStream {
			if err := p.startStream(); err != nil {
				return xzBlockHeader{}, withheld(err)
			}
		}
		first, err := p.br.Peek(1)
		if err != nil {
			return xzBlockHeader{}, readerr.NoEOF(err)
		}
		if first[0] != xzIndexIndicator {
			header, err := peekXZBlockHeader(p.br, p.header, (int(first[0])+1)*xzAlignment)
			return header, withheld(err)
		}
		if err := p.endStream(); err != nil {
			return xzBlockHeader{}, err
		}
	}
}

// endBlock notes the block that feed has read.
func (p *xzParser) endBlock(feed *xzFeed) {
	record := binary.AppendUvarint(nil, uint64(feed.unpaddedSize))
	record = binary.AppendUvarint(record, uint64(feed.textSize))
	p.index.blocks++
	p.index.recordsSize += int64(len(record))
	p.index.recordsSum = crc64.Update(p.index.recordsSum, xzIndexTable, record)
}

func (p *xzParser) startStream() error {
	n, err := io.ReadFull(p.br, p.header[:])
	if !mayStartWith(p.header[:n], xzSignature) {
		return errNotXZ
	}
	if err != nil {
		return readerr.NoEOF(err)
	}
	if !endsInCRC32(p.header[len(xzSignature):]) {
		return errXZStreamHeader
	}
	p.inStream = true
	p.index = xzIndex{}
	return nil
}

func endsInCRC32(data []byte) bool {
	end := len(data) - crc32.Size
	return crc32.ChecksumIEEE(data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

// endStream reads the index, the footer and any padding. It returns io.EOF if no stream follows.
func (p *xzParser) endStream() error {
	indexSize, err := p.readIndex()
	if err != nil {
		return err // not withheld: if a block is missing, the text on its two sides was joined
	}
	fields := binary.LittleEndian.AppendUint32(nil, uint32(indexSize/xzAlignment-1))
	fields = append(fields, p.header.flags()...)
	footer := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(fields))
	footer = append(footer, fields...)
	footer = append(footer, xzFooterSignature...)
	if err := expect(p.br, footer, errXZFooter); err != nil {
		return withheld(err)
	}
	p.inStream = false
	return stream.SkipZeros(p.br)
}

func (p *xzParser) readIndex() (size int64, err error) {
	indexSum, recordsSum := crc32.NewIEEE(), crc64.New(xzIndexTable)
	index := io.TeeReader(p.br, indexSum)
	start := binary.AppendUvarint([]byte{xzIndexIndicator}, p.index.blocks)
	if err := expect(index, start, errXZIndex); err != nil {
		return 0, err
	}
	if _, err := io.CopyN(recordsSum, index, p.index.recordsSize); err != nil {
		return 0, readerr.NoEOF(err)
	}
	if recordsSum.Sum64() != p.index.recordsSum {
		return 0, errXZIndex
	}
	unpadded := int64(len(start)) + p.index.recordsSize
	padded := roundUp(unpadded, xzAlignment)
	if err := expect(index, make([]byte, padded-unpadded), errXZIndex); err != nil {
		return 0, err
	}
	return padded + crc32.Size, expect(p.br, binary.LittleEndian.AppendUint32(nil, indexSum.Sum32()), errXZIndex)
}

// expect reads as many bytes as want has, and returns mismatch if they are others.
func expect(r io.Reader, want []byte, mismatch error) error {
	got := make([]byte, len(want))
	n, err := io.ReadFull(r, got)
	if !bytes.HasPrefix(want, got[:n]) {
		return mismatch
	}
	return readerr.NoEOF(err)
}
