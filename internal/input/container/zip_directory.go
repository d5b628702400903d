package container

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/zip"
)

// A locatedEntry is an entry of the directory, with the offset of its data.
type locatedEntry struct {
	header *zip.FileHeader
	offset int64
}

func (e locatedEntry) storedSize() int64 { return int64(e.header.CompressedSize64) }

// zipDirectory returns the members in the order in which a stream would meet them.
func zipDirectory(file io.ReaderAt, size int64) []Member {
	if !startsWithZipEntry(file) {
		return nil
	}
	entries, err := locateZipEntries(file, size)
	if err != nil || hasUnlistedData(entries) {
		return nil // reading from the front finds what there is, and names any damage
	}
	members := make([]Member, 0, len(entries))
	for _, located := range entries {
		header := located.header
		entry := &zipEntry{name: header.Name, method: header.Method, flags: header.Flags, crc: header.CRC32}
		if !entry.isFolder() {
			members = append(members, entry.member(io.NewSectionReader(file, located.offset, located.storedSize())))
		}
	}
	return members
}

func startsWithZipEntry(file io.ReaderAt) bool {
	var head [zipSignatureSize]byte
	_, err := file.ReadAt(head[:], 0)
	return err == nil && string(head[:]) == zipEntrySignature
}

// locateZipEntries returns the directory's entries by offset.
func locateZipEntries(file io.ReaderAt, size int64) ([]locatedEntry, error) {
	directory, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked
		return nil, err
	}
	entries := make([]locatedEntry, 0, len(directory.File))
	for _, listed := range directory.File {
		offset, err := listed.DataOffset()
		if err != nil {
			return nil, err
		}
		entries = append(entries, locatedEntry{header: &listed.FileHeader, offset: offset})
	}
	slices.SortStableFunc(entries, func(a, b locatedEntry) int { return cmp.Compare(a.offset, b.offset) })
	return entries, nil
}

// hasUnlistedData looks for a gap that holds more than headers, such as a second archive.
func hasUnlistedData(entries []locatedEntry) bool {
	const (
		localExtraAllowance = 512 // an entry's own header may have more extra fields than the directory
		maxOverhead         = zip64DescriptorSize + zipHeaderSize + localExtraAllowance
	)
	var previousEnd int64
	for _, e := range entries {
		maxGap := int64(maxOverhead + len(e.header.Name) + len(e.header.Extra))
		if e.offset-previousEnd > maxGap {
			return true
		}
		previousEnd = e.offset + e.storedSize()
	}
	return false
}
