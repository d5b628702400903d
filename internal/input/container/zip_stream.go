package container

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"math"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// The layout of the header before each entry. The name and the extra fields follow it.
const (
	zipFlagsAt      = 6
	zipMethodAt     = 8
	zipCRCAt        = 14
	zipStoredSizeAt = 18
	zipNameSizeAt   = 26
	zipExtraSizeAt  = 28
	zipHeaderSize   = 30
)

var littleEndian = binary.LittleEndian

// A zipStreamReader reads an archive from the front, by the header before each entry. That
// needs no seeking and no temporary file, and works on an archive that lost its end.
type zipStreamReader struct {
	br       *bufio.Reader
	previous io.Reader // the stored bytes of the last entry, which may not have been read
}

func zipMembers(br *bufio.Reader) iter.Seq2[Member, error] {
	return allMembers(&zipStreamReader{br: br})
}

func (r *zipStreamReader) next() (Member, error) {
	for {
		if err := r.skipToEntry(); err != nil {
			return Member{}, err
		}
		entry, stored, err := readZipHeader(r.br)
		if err != nil {
			return Member{}, readerr.NoEOF(err)
		}
		r.previous = stored
		if !entry.isFolder() {
			return entry.member(stored), nil
		}
	}
}

// skipToEntry returns io.EOF if the archive is whole, and no other follows it.
func (r *zipStreamReader) skipToEntry() error {
	if r.previous != nil {
		if err := stream.Drain(r.previous); err != nil {
			return err
		}
	}
	for {
		signature, err := r.br.Peek(zipSignatureSize)
		if err != nil {
			return readerr.NoEOF(err)
		}
		if string(signature) == zipEntrySignature {
			return nil
		}
		if err := skipZipTrailer(r.br); err != nil {
			return err
		}
	}
}

// readZipHeader returns the entry at the front of br, and a reader of its stored bytes.
func readZipHeader(br *bufio.Reader) (*zipEntry, io.Reader, error) {
	var header [zipHeaderSize]byte
	if _, err := io.ReadFull(br, header[:]); err != nil {
		return nil, nil, err
	}
	nameSize := int(littleEndian.Uint16(header[zipNameSizeAt:]))
	extraSize := int(littleEndian.Uint16(header[zipExtraSizeAt:]))
	nameAndExtra := make([]byte, nameSize+extraSize)
	if _, err := io.ReadFull(br, nameAndExtra); err != nil {
		return nil, nil, err
	}
	entry := &zipEntry{
		name:   string(nameAndExtra[:nameSize]),
		method: littleEndian.Uint16(header[zipMethodAt:]),
		flags:  littleEndian.Uint16(header[zipFlagsAt:]),
		crc:    littleEndian.Uint32(header[zipCRCAt:]),
	}
	if entry.flags&zipHasDescriptor != 0 {
		return entry, &descriptorReader{br: br, entry: entry}, nil
	}
	size := zipStoredSize(littleEndian.Uint32(header[zipStoredSizeAt:]), nameAndExtra[nameSize:])
	return entry, stream.Exactly(br, size), nil
}

// zipStoredSize returns the size that the header states, unless that refers to the zip64 extra field.
func zipStoredSize(stated uint32, extra []byte) int64 {
	const (
		seeZip64 = math.MaxUint32

		fieldSizeAt     = 2 // after its ID
		fieldHeaderSize = 4

		zip64ID           = 1
		zip64StoredSizeAt = fieldHeaderSize + 8 // after the content's size
		zip64FieldSize    = zip64StoredSizeAt + 8
	)
	size := int64(stated)
	for size == seeZip64 && len(extra) >= zip64FieldSize {
		if littleEndian.Uint16(extra) == zip64ID {
			size = int64(littleEndian.Uint64(extra[zip64StoredSizeAt:]) & math.MaxInt64)
		}
		fieldSize := fieldHeaderSize + int(littleEndian.Uint16(extra[fieldSizeAt:]))
		extra = extra[min(fieldSize, len(extra)):]
	}
	return size
}
