package container

import (
	"bufio"
	"bytes"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

// The layout of a data descriptor: its signature, the CRC, and two sizes of 4 bytes each, or 8 in zip64.
const (
	descriptorCRCAt        = 4
	descriptorStoredSizeAt = 8
	zipDescriptorSize      = 16
	zip64DescriptorSize    = 24
)

// A descriptorReader reads an entry whose size was not known when its header was written.
// The entry ends at the first data descriptor that states the number of bytes before it.
type descriptorReader struct {
	br    *bufio.Reader
	entry *zipEntry // gets the descriptor's CRC
	count int64
	ended bool
}

func (d *descriptorReader) Read(p []byte) (int, error) {
	if d.ended {
		return 0, io.EOF
	}
	ahead, err := d.br.Peek(zip64DescriptorSize + len(zipSignaturePrefix))
	if len(ahead) == 0 {
		return 0, readerr.NoEOF(err)
	}
	if d.isOwnDescriptor(ahead) {
		d.entry.crc = littleEndian.Uint32(ahead[descriptorCRCAt:])
		d.ended = true
		_, _ = d.br.Discard(descriptorSize(ahead)) // they were peeked
		return 0, io.EOF
	}
	n, err := d.br.Read(p[:d.dataAhead(len(p))])
	d.count += int64(n)
	return n, err
}

func (d *descriptorReader) isOwnDescriptor(data []byte) bool {
	if len(data) < zipDescriptorSize || !bytes.HasPrefix(data, []byte(zipDescriptorSignature)) {
		return false
	}
	return littleEndian.Uint32(data[descriptorStoredSizeAt:]) == uint32(d.count)
}

// dataAhead returns how many of the next bytes, up to limit, are surely not the
// descriptor. The first is known not to be.
func (d *descriptorReader) dataAhead(limit int) int {
	buffered, _ := d.br.Peek(min(d.br.Buffered(), limit+zipSignatureSize))
	i := bytes.Index(buffered[1:], []byte(zipDescriptorSignature))
	if i >= 0 {
		return min(1+i, limit)
	}
	beforePartialSignature := len(buffered) - zipSignatureSize
	return min(max(beforePartialSignature, 1), limit)
}

// descriptorSize tells the two sizes apart by where the next record starts, since
// writers use the zip64 one without saying so in the header.
func descriptorSize(data []byte) int {
	if len(data) < zip64DescriptorSize {
		return zipDescriptorSize
	}
	recordStartsAt := func(i int) bool { return bytes.HasPrefix(data[i:], []byte(zipSignaturePrefix)) }
	if recordStartsAt(zipDescriptorSize) && !recordStartsAt(zip64DescriptorSize) {
		return zipDescriptorSize
	}
	return zip64DescriptorSize
}
