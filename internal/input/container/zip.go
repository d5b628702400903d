package container

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// Zip reads zip archives, as PKWARE's APPNOTE.TXT describes them.
var Zip = &Container{
	Name:      "zip",
	Match:     func(head []byte) bool { return magic.Match(head, zipEntrySignature, zipEndSignature) },
	Members:   zipMembers,
	Directory: zipDirectory,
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
)

// The flags of an entry.
const (
	zipEncrypted     = 1 << 0
	zipHasDescriptor = 1 << 3 // its size and CRC follow its data
)

// The compression methods.
const (
	zipStore   = 0
	zipDeflate = 8
	zipBzip2   = 12
	zipZstd    = 93
	zipXZ      = 95
)

var zipMethods = map[uint16]func(codec.Source) io.ReadCloser{
	zipStore:   func(src codec.Source) io.ReadCloser { return io.NopCloser(src.Reader) },
	zipDeflate: func(src codec.Source) io.ReadCloser { return inflate.NewReader(src.Reader) },
	zipBzip2:   codec.Bzip2.NewReader,
	zipZstd:    codec.Zstd.NewReader,
	zipXZ:      codec.XZ.NewReader,
}

// A zipEntry is what a header says about a member.
type zipEntry struct {
	name   string
	method uint16
	flags  uint16
	crc    uint32 // of an entry with a descriptor, known only once its stored bytes are read
}

func (e *zipEntry) isFolder() bool { return strings.HasSuffix(e.name, "/") }

func (e *zipEntry) member(stored io.Reader) Member {
	return Member{Name: e.name, Stored: stored, Decode: e.decode}
}

func (e *zipEntry) decode(stored io.Reader, reserve codec.ReserveFunc) (io.ReadCloser, error) {
	if e.flags&zipEncrypted != 0 {
		return nil, errors.New("the entry is encrypted; unpack it with its password first")
	}
	newDecoder, ok := zipMethods[e.method]
	if !ok {
		return nil, fmt.Errorf("zip compression method %d is not supported; unpack it first", e.method)
	}
	br := stream.Buffer(stored)
	return &zipContent{entry: e, stored: br, decoder: newDecoder(codec.Source{Reader: br, Reserve: reserve})}, nil
}

// A zipContent reads an entry's content, and verifies it at its end.
type zipContent struct {
	entry   *zipEntry
	stored  *bufio.Reader
	decoder io.ReadCloser
	crc     uint32
}

func (c *zipContent) Read(p []byte) (int, error) {
	n, err := c.decoder.Read(p)
	c.crc = crc32.Update(c.crc, crc32.IEEETable, p[:n])
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	if drainErr := stream.Drain(c.stored); drainErr != nil { // up to the descriptor
		return n, drainErr
	}
	if c.crc != c.entry.crc {
		return n, readerr.ErrChecksum
	}
	return n, err
}

func (c *zipContent) Close() error {
	defer stream.Recycle(c.stored)
	return c.decoder.Close()
}
