package container

import (
	"bufio"
	"bytes"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

// A data descriptor has an optional signature, the CRC, and two sizes of 4 bytes each, or 8 in zip64.
// These leave out the signature.
const (
	descriptorStoredSizeAt = 4
	zipDescriptorSize      = 12
	zip64DescriptorSize    = 20
)

// descriptorLookahead is enough to tell any descriptor and its size.
const descriptorLookahead = zipSignatureSize + zip64DescriptorSize + zipSignatureSize

// A descriptorReader reads an entry whose size was not known when its header was written.
// The entry ends at the first data descriptor that states the number of bytes before it.
// That is found without decoding, so it works for any method and for encrypted entries.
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
	ahead, err := d.br.Peek(descriptorLookahead)
	if len(ahead) == 0 {
		return 0, readerr.NoEOF(err)
	}
	if own, ok := parseDescriptor(ahead, d.count); ok {
		d.entry.crc = own.crc
		d.ended = true
		_, _ = d.br.Discard(own.size) // it was peeked
		return 0, io.EOF
	}
	n, err := d.br.Read(p[:d.dataAhead(len(p))])
	d.count += int64(n)
	return n, err
}

// dataAhead returns how many of the next bytes, up to limit, are surely not the
// descriptor. The first is known not to be.
func (d *descriptorReader) dataAhead(limit int) int {
	buffered, _ := d.br.Peek(min(d.br.Buffered(), limit+descriptorLookahead))
	size := min(max(len(buffered)-descriptorLookahead, 1), limit)
	// A descriptor starts with a signature, or else ends where the next record's starts.
	for from := 1; from < size+zip64DescriptorSize && from < len(buffered); {
		i := bytes.Index(buffered[from:], []byte(zipSignaturePrefix))
		if i < 0 {
			break
		}
		signatureAt := from + i
		for _, start := range [...]int{signatureAt - zip64DescriptorSize, signatureAt - zipDescriptorSize, signatureAt} {
			if 0 < start && start < size && d.endsAt(buffered, start) {
				size = start
			}
		}
		from = signatureAt + len(zipSignaturePrefix)
	}
	return size
}

func (d *descriptorReader) endsAt(buffered []byte, start int) bool {
	_, ok := parseDescriptor(buffered[start:], d.count+int64(start))
	return ok
}

type descriptor struct {
	size int // of the descriptor itself
	crc  uint32
}

// parseDescriptor returns the descriptor that data starts with, if there is one and it states storedSize.
// Where the next record starts tells its size, since writers use the zip64 one without saying so in the header.
func parseDescriptor(data []byte, storedSize int64) (d descriptor, ok bool) {
	fields, isSigned := bytes.CutPrefix(data, []byte(zipDescriptorSignature))
	if isSigned && statesSize(fields, storedSize) {
		size := min(zip64DescriptorSize, len(fields)) // less if the archive is cut here
		if hasRecordAt(fields, zipDescriptorSize) && !hasRecordAt(fields, zip64DescriptorSize) {
			size = zipDescriptorSize
		}
		return descriptor{size: zipSignatureSize + size, crc: littleEndian.Uint32(fields)}, true
	}
	if !statesSize(data, storedSize) {
		return descriptor{}, false
	}
	for _, size := range [...]int{zipDescriptorSize, zip64DescriptorSize} {
		if hasRecordAt(data, size) {
			return descriptor{size: size, crc: littleEndian.Uint32(data)}, true
		}
	}
	return descriptor{}, false
}

// statesSize compares the lower 32 bits, which both sizes of descriptor have in the same place.
func statesSize(fields []byte, storedSize int64) bool {
	return len(fields) >= zipDescriptorSize && littleEndian.Uint32(fields[descriptorStoredSizeAt:]) == uint32(storedSize)
}

// hasRecordAt reports whether a record that may follow an entry starts at data[at].
func hasRecordAt(data []byte, at int) bool {
	if len(data) < at+zipSignatureSize {
		return false
	}
	signature := string(data[at : at+zipSignatureSize])
	return signature == zipEntrySignature || signature == zipDirectoryEntrySignature
}
