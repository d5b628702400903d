package container

import (
	"bufio"
	"bytes"
	"errors"

	"github.com/domscan/domscan/internal/input/readerr"
)

// A recordLayout says how long a record is.
type recordLayout struct {
	fixedSize int
	lengthsAt []int // where the fixed part has the 16-bit lengths of what follows it
}

// minZipTrailerSize is less than any whole trailer has left, and enough to tell a record's layout.
const minZipTrailerSize = 12

// zipTrailerLayout returns the layout of the record that starts with head, if it may follow the last entry.
func zipTrailerLayout(head []byte) (layout recordLayout, ok bool) {
	switch string(head[:zipSignatureSize]) {
	case zipDirectoryEntrySignature:
		return recordLayout{fixedSize: 46, lengthsAt: []int{28, 30, 32}}, true // name, extra fields, comment
	case zipDigitalSignature:
		return recordLayout{fixedSize: 6, lengthsAt: []int{4}}, true
	case zip64EndSignature:
		const restSizeAt, restAt = 4, 12
		return recordLayout{fixedSize: restAt + int(littleEndian.Uint16(head[restSizeAt:]))}, true
	case zip64LocatorSignature:
		return recordLayout{fixedSize: 20}, true
	case zipEndSignature:
		return recordLayout{fixedSize: zipEndSize, lengthsAt: []int{zipEndCommentSizeAt}}, true
	}
	return recordLayout{}, false
}

var errMissingEntries = errors.New("its directory lists more entries than it holds")

// skipZipTrailer passes over the directory and the other records after the last entry, up to the one that ends the archive.
// It fails if they tell of more entries than were met, since those were not scanned.
// An archive that was updated by appending has entries after an old directory, or after what is left of one.
func skipZipTrailer(br *bufio.Reader, entriesMet int) (hasMoreEntries bool, err error) {
	entriesListed := 0
	for {
		head, err := br.Peek(minZipTrailerSize)
		if err != nil {
			return false, err
		}
		signature := string(head[:zipSignatureSize])
		end := parseZipEnd(head) // of use only if it is one
		switch layout, ok := zipTrailerLayout(head); {
		case signature == zipEntrySignature:
			return true, nil
		case signature == zipEndSignature && !layout.holdsEntry(br):
			_, err = layout.size(br)
		case ok && !layout.holdsEntry(br):
			err = layout.skip(br)
		default:
			signature, err = "", skipToRecord(br)
		}
		switch {
		case err != nil:
			return false, err
		case signature == zipDirectoryEntrySignature:
			entriesListed++
		case signature != zipEndSignature: // more records follow
		case end.hasEarlierParts() && entriesMet < end.entries:
			return false, ErrLastZipPart
		case entriesMet < entriesListed:
			return false, errMissingEntries
		default:
			return false, nil
		}
	}
}

// holdsEntry reports whether a new entry was written over the rest of the record at the front of br.
func (layout recordLayout) holdsEntry(br *bufio.Reader) bool {
	size, err := layout.size(br)
	record, _ := br.Peek(size) // less will do
	at := bytes.Index(record, []byte(zipEntrySignature))
	if err != nil || at < 0 {
		return false
	}
	header, _ := br.Peek(at + zipHeaderSize)
	return IsLikelyZipHeader(header[at:])
}

func (layout recordLayout) size(br *bufio.Reader) (int, error) {
	fixed, err := br.Peek(layout.fixedSize)
	if err != nil {
		return 0, err
	}
	size := layout.fixedSize
	for _, at := range layout.lengthsAt {
		size += int(littleEndian.Uint16(fixed[at:]))
	}
	return size, nil
}

func (layout recordLayout) skip(br *bufio.Reader) error {
	size, err := layout.size(br)
	if err == nil {
		_, err = br.Discard(size)
	}
	return err
}

// skipToRecord passes over bytes that belong to none, such as the signatures of an Android package.
// If an entry were passed over with them, the directory would tell.
func skipToRecord(br *bufio.Reader) error {
	for {
		_, _ = br.Discard(1) // it was peeked
		head, err := br.Peek(zipSignatureSize)
		switch {
		case readerr.IsCleanEOF(err):
			return readerr.Withheld{Cause: errors.New("neither an entry nor the directory is where one should be")}
		case err != nil, string(head) == zipDirectoryEntrySignature:
			return err
		case string(head) == zipEntrySignature:
			if header, _ := br.Peek(zipHeaderSize); IsLikelyZipHeader(header) {
				return nil
			}
		}
	}
}
