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

// skipZipTrailer passes over the directory and the other records after the last entry.
// It fails if they tell of more entries than were met, since those were not scanned.
func skipZipTrailer(br *bufio.Reader, entriesMet int) error {
	entriesListed := 0
	for {
		head, err := br.Peek(minZipTrailerSize)
		if err != nil {
			return err
		}
		signature := string(head[:zipSignatureSize])
		end := parseZipEnd(head) // of use only if it is one
		if layout, ok := zipTrailerLayout(head); ok {
			err = layout.skip(br)
		} else {
			err = skipAPKSigningBlock(br)
		}
		switch {
		case err != nil:
			return err
		case signature == zipDirectoryEntrySignature:
			entriesListed++
		case signature != zipEndSignature: // more records follow
		case end.hasEarlierParts() && entriesMet < end.entries:
			return ErrLastZipPart
		case entriesMet < entriesListed:
			return errMissingEntries
		default:
			return nil
		}
	}
}

func (layout recordLayout) skip(br *bufio.Reader) error {
	fixed, err := br.Peek(layout.fixedSize)
	if err != nil {
		return err
	}
	size := layout.fixedSize
	for _, at := range layout.lengthsAt {
		size += int(littleEndian.Uint16(fixed[at:]))
	}
	_, err = br.Discard(size)
	return err
}

// skipAPKSigningBlock passes over what Android packages keep before their directory. If an entry
// were passed over with it, the directory would tell.
func skipAPKSigningBlock(br *bufio.Reader) error {
	const blockEnd = "APK Sig Block 42"
	const wanted = blockEnd + zipDirectoryEntrySignature
	for {
		data, err := br.Peek(br.Size())
		if i := bytes.Index(data, []byte(wanted)); i >= 0 {
			_, err = br.Discard(i + len(blockEnd))
			return err
		}
		if readerr.IsCleanEOF(err) {
			return readerr.Withheld{Cause: errors.New("neither an entry nor the directory is where one should be")}
		}
		if err != nil {
			return err
		}
		_, _ = br.Discard(len(data) - len(wanted)) // it was peeked
	}
}
