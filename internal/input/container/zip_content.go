package container

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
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

// unsupportedZipMethods names the other methods that archivers offer.
var unsupportedZipMethods = map[uint16]string{1: "Shrink", 6: "Implode", 9: "Deflate64", 14: "LZMA", 98: "PPMd"}

const errEncrypted = readerr.Message("the entry is encrypted, which is not supported; unpack it with its password first")

var errShortStream = errors.New("the compressed data goes on past the entry's end")

func (e *zipEntry) decode(stored io.Reader, reserve codec.ReserveFunc) (io.ReadCloser, error) {
	if e.flags&zipEncrypted != 0 {
		return nil, errEncrypted
	}
	newDecoder, ok := zipMethods[e.method]
	if !ok {
		return nil, unsupportedMethod(e.method)
	}
	checker := &zipChecker{entry: e, source: endWatcher{reader: stored}}
	checker.stored = stream.Buffer(&checker.source)
	checker.decoder = newDecoder(codec.Source{Reader: checker.stored, Reserve: reserve})
	content := &zipContent{checker: checker}
	content.Reset(checker)
	return content, nil
}

func unsupportedMethod(method uint16) error {
	if name, ok := unsupportedZipMethods[method]; ok {
		return fmt.Errorf("zip compression method %d (%s) is not supported; unpack it first", method, name)
	}
	return fmt.Errorf("zip compression method %d is not supported; unpack it first", method)
}

// A zipContent reads an entry's content. That of a small entry waits for its CRC.
type zipContent struct {
	stream.Holder // of checker
	checker       *zipChecker
}

func (c *zipContent) Close() error {
	c.Release()
	defer stream.Recycle(c.checker.stored)
	return c.checker.decoder.Close()
}

// A zipChecker decodes an entry, and verifies it at its end.
type zipChecker struct {
	entry   *zipEntry
	source  endWatcher
	stored  *bufio.Reader // of source
	decoder io.ReadCloser // of stored
	crc     uint32
}

func (c *zipChecker) Read(p []byte) (int, error) {
	n, err := c.decoder.Read(p)
	c.crc = crc32.Update(c.crc, crc32.IEEETable, p[:n])
	if withheld, ok := errors.AsType[readerr.Withheld](err); ok {
		err = withheld.Cause // the codec cannot vouch for earlier text, which awaits the CRC
	}
	switch {
	case readerr.IsCleanEOF(err):
		return n, c.verify()
	case readerr.IsTruncation(err) && c.source.ended: // all of the entry is there, so nothing was cut off
		return n, errShortStream
	}
	return n, err
}

// verify returns io.EOF if the content was right.
func (c *zipChecker) verify() error {
	if err := stream.Drain(c.stored); err != nil { // up to the descriptor
		return err
	}
	if c.crc != c.entry.crc {
		return readerr.ErrChecksum
	}
	return io.EOF
}

// An endWatcher notes whether a reader came to its proper end.
type endWatcher struct {
	reader io.Reader
	ended  bool
}

func (w *endWatcher) Read(p []byte) (int, error) {
	n, err := w.reader.Read(p)
	w.ended = readerr.IsCleanEOF(err)
	return n, err
}
