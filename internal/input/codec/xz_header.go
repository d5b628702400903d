package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/domscan/domscan/internal/input/readerr"
)

// An xzBlockHeader is what must be known to decode a block.
type xzBlockHeader struct {
	stream xzStreamHeader
	stored []byte // its size, flags, fields, padding and CRC-32
	codeAt int    // where stored has the code of the dictionary's size
}

func peekXZBlockHeader(br *bufio.Reader, stream xzStreamHeader, size int) (xzBlockHeader, error) {
	stored, err := br.Peek(size)
	if err != nil {
		return xzBlockHeader{}, readerr.NoEOF(err)
	}
	if !endsInCRC32(stored) {
		return xzBlockHeader{}, errXZBlockHeader
	}
	codeAt, err := findXZDictionaryCode(stored[:size-crc32.Size])
	return xzBlockHeader{stream: stream, stored: slices.Clone(stored), codeAt: codeAt}, err
}

// findXZDictionaryCode walks the fields up to the last filter's. The library checks the rest.
func findXZDictionaryCode(header []byte) (at int, err error) {
	const (
		hasStoredSize, hasTextSize, moreFilters = 0x40, 0x80, 0x03
		lzma2Filter, largestCode                = 0x21, 40
	)
	flags, fields := header[1], bytes.NewBuffer(header[2:])
	for _, flag := range []byte{hasStoredSize, hasTextSize} {
		if flags&flag == 0 {
			continue
		}
		if _, err := binary.ReadUvarint(fields); err != nil {
			return 0, errXZBlockHeader
		}
	}
	var filter uint64
	var properties []byte
	for range 1 + flags&moreFilters {
		id, idErr := binary.ReadUvarint(fields)
		size, sizeErr := binary.ReadUvarint(fields)
		if idErr != nil || sizeErr != nil || size > uint64(fields.Len()) {
			return 0, errXZBlockHeader
		}
		filter = id
		properties = fields.Next(int(size))
	}
	if filter != lzma2Filter || len(properties) != 1 || properties[0] > largestCode {
		return 0, errXZFilter
	}
	return len(header) - fields.Len() - len(properties), nil
}

// xzDictionarySize gives 4 KiB, 6 KiB, 8 KiB, 12 KiB and so on.
func xzDictionarySize(code byte) int64 {
	mantissa := int64(2 + code%2)
	return mantissa << (code/2 + 11)
}

func (h xzBlockHeader) dictionary() int64 { return xzDictionarySize(h.stored[h.codeAt]) }

// fittedTo returns a header with no larger a dictionary than the block's text can use. The library
// allocates all that a header asks for, which would be most of the work for a small file.
func (h xzBlockHeader) fittedTo(textSize int64) xzBlockHeader {
	code := h.stored[h.codeAt]
	for code > 0 && xzDictionarySize(code-1) >= textSize {
		code--
	}
	fields := slices.Clone(h.stored[:len(h.stored)-crc32.Size])
	fields[h.codeAt] = code
	h.stored = binary.LittleEndian.AppendUint32(fields, crc32.ChecksumIEEE(fields))
	return h
}
