package container

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/input/readerr"
)

// The first part of a split archive is told by its marker, and the last by its end record.
// Those between them have nothing to tell them by.
const (
	errFirstZipPart = readerr.Message("it is the first part of a split zip, or a truncated one; one part alone is not supported, so join the parts first")
	// ErrLastZipPart says that the entries of an archive, or some of them, are in other files.
	ErrLastZipPart = readerr.Message("it is the last part of a split zip; one part alone is not supported, so join the parts first; its first row may be of a host that was cut")
)

// The layout of the record that ends an archive. A comment follows it.
const (
	zipEndPartAt          = 4
	zipEndEntriesAt       = 10
	zipEndDirectorySizeAt = 12
	zipEndDirectoryAt     = 16
	zipEndCommentSizeAt   = 20
	zipEndSize            = 22
)

// A zipEnd is what the start of an end record says about the whole archive.
type zipEnd struct {
	part    int // the number of this one, from 0
	entries int
}

func parseZipEnd(record []byte) zipEnd {
	return zipEnd{
		part:    int(littleEndian.Uint16(record[zipEndPartAt:])),
		entries: int(littleEndian.Uint16(record[zipEndEntriesAt:])),
	}
}

func (e zipEnd) hasEarlierParts() bool {
	const seeZip64 = math.MaxUint16
	return e.part != 0 && e.part != seeZip64
}

// IsLastZipPart reports whether content of the given size, which ends with tail, is the end of an
// archive that starts in another file. Such a part starts anywhere, and so looks like binary text.
func IsLastZipPart(tail []byte, size int64) bool {
	record := findZipEnd(tail)
	if record == nil {
		return false
	}
	// A tool that only cuts an archive in pieces leaves the offsets as they were in the whole.
	const seeZip64 = math.MaxUint32
	directoryAt := int64(littleEndian.Uint32(record[zipEndDirectoryAt:]))
	directorySize := int64(littleEndian.Uint32(record[zipEndDirectorySizeAt:]))
	hasOffsets := directoryAt != seeZip64 && directorySize != seeZip64
	isTooShort := hasOffsets && directoryAt+directorySize > size-int64(len(record))
	return isTooShort || parseZipEnd(record).hasEarlierParts()
}

// EndsInZip reports whether content that ends with tail has a zip archive at its end.
func EndsInZip(tail []byte) bool { return findZipEnd(tail) != nil }

// findZipEnd returns the end record and comment with which tail ends, or nil.
func findZipEnd(tail []byte) []byte {
	for {
		at := bytes.Index(tail, []byte(zipEndSignature))
		if at < 0 || len(tail)-at < zipEndSize {
			return nil
		}
		record := tail[at:]
		commentSize := int(littleEndian.Uint16(record[zipEndCommentSizeAt:]))
		if len(record) == zipEndSize+commentSize {
			return record
		}
		tail = record[zipSignatureSize:]
	}
}
