package container

import (
	"strings"

	"github.com/domscan/domscan/internal/input/magic"
)

// Zip reads zip archives, as PKWARE's APPNOTE.TXT describes them.
var Zip = &Container{Name: "zip", Match: isZipStart, Members: zipMembers, HasEntries: true}

func isZipStart(head []byte) bool {
	return magic.Match(head, zipEntrySignature, zipEndSignature,
		zipSplitMarker+zipEntrySignature, zipUnsplitMarker+zipEntrySignature)
}

// Every record of a zip archive starts with a signature.
const (
	zipSignaturePrefix = "PK"
	zipSignatureSize   = 4

	zipEntrySignature          = "PK\x03\x04"
	zipDescriptorSignature     = "PK\x07\x08"
	zipDirectoryEntrySignature = "PK\x01\x02"
	zipDigitalSignature        = "PK\x05\x05"
	zip64EndSignature          = "PK\x06\x06"
	zip64LocatorSignature      = "PK\x06\x07"
	zipEndSignature            = "PK\x05\x06"

	// A writer that may split an archive puts a marker first. Some change it if one part was enough.
	zipSplitMarker   = "PK\x07\x08"
	zipUnsplitMarker = "PK00"
)

// The flags of an entry.
const (
	zipEncrypted     = 1 << 0
	zipHasDescriptor = 1 << 3 // its size and CRC follow its data
)

// A zipEntry is what a header says about a member.
type zipEntry struct {
	name   string
	method uint16
	flags  uint16
	crc    uint32 // of an entry with a descriptor, known only once its stored bytes are read

	storedSize int64 // 0 for an entry with a descriptor
}

func (e *zipEntry) isFolder() bool { return strings.HasSuffix(e.name, "/") }

func (e *zipEntry) hasDescriptor() bool { return e.flags&zipHasDescriptor != 0 }
