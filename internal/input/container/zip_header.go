package container

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
)

// The layout of the header before each entry. The name and the extra fields follow it.
const (
	zipVersionAt    = 4
	zipFlagsAt      = 6
	zipMethodAt     = 8
	zipCRCAt        = 14
	zipStoredSizeAt = 18
	zipNameSizeAt   = 26
	zipExtraSizeAt  = 28
	zipHeaderSize   = 30
)

var littleEndian = binary.LittleEndian

// readZipHeader returns the entry at the front of br.
func readZipHeader(br *bufio.Reader) (*zipEntry, error) {
	var header [zipHeaderSize]byte
	if _, err := io.ReadFull(br, header[:]); err != nil {
		return nil, err
	}
	nameSize := int(littleEndian.Uint16(header[zipNameSizeAt:]))
	extraSize := int(littleEndian.Uint16(header[zipExtraSizeAt:]))
	nameAndExtra := make([]byte, nameSize+extraSize)
	if _, err := io.ReadFull(br, nameAndExtra); err != nil {
		return nil, err
	}
	entry := &zipEntry{
		name:   string(nameAndExtra[:nameSize]),
		method: littleEndian.Uint16(header[zipMethodAt:]),
		flags:  littleEndian.Uint16(header[zipFlagsAt:]),
		crc:    littleEndian.Uint32(header[zipCRCAt:]),
	}
	if !entry.hasDescriptor() {
		entry.storedSize = zipStoredSize(littleEndian.Uint32(header[zipStoredSizeAt:]), nameAndExtra[nameSize:])
	}
	return entry, nil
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

// IsLikelyZipHeader tells a header from other bytes that start with its signature.
// Text never passes, since the method has a zero byte.
func IsLikelyZipHeader(data []byte) bool {
	const newestVersion, highestMethod, longestName = 63, 99, 4 << 10
	if len(data) < zipHeaderSize || string(data[:zipSignatureSize]) != zipEntrySignature {
		return false
	}
	nameSize := littleEndian.Uint16(data[zipNameSizeAt:])
	hasName := 0 < nameSize && nameSize <= longestName
	return hasName && data[zipVersionAt] <= newestVersion && littleEndian.Uint16(data[zipMethodAt:]) <= highestMethod
}

// FirstZipEntry returns the name of the entry with which head starts, or "".
func FirstZipEntry(head []byte) string {
	if !IsLikelyZipHeader(head) {
		return ""
	}
	return string(head[zipHeaderSize:min(zipHeaderSize+int(littleEndian.Uint16(head[zipNameSizeAt:])), len(head))])
}
