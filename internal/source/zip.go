package source

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	zipEntryMagic      = "PK\x03\x04"
	zipDescriptorMagic = "PK\x07\x08"
	zipEndMagic        = "PK\x05\x06"
)

// A zipEntry is a member as it is stored.
type zipEntry struct {
	name          string
	method, flags uint16
	crc           *uint32 // known once stored is read to its end
	stored        io.Reader
}

// readZipEntry reads an entry as far as it is sound. Its damage is not the next one's.
func (a archive) readZipEntry(e zipEntry) {
	const encrypted, bzip2Method, zstdMethod, xzMethod = 1, 12, 93, 95
	br, done := buffered(e.stored)
	defer done()
	var content io.ReadCloser
	switch {
	case e.flags&encrypted != 0:
		a.report(a.name+"!"+e.name, 0, errors.New("the entry is encrypted; unpack it with its password first"))
		return
	case e.method == zip.Store:
		content = io.NopCloser(br)
	case e.method == zip.Deflate:
		content = flate.NewReader(br)
	case e.method == bzip2Method:
		content = decodeBzip2(a.layer, br)
	case e.method == zstdMethod:
		content = decodeZstd(a.child("zip", br), br)
	case e.method == xzMethod:
		content = decodeXZ(a.layer, br)
	default:
		a.report(a.name+"!"+e.name, 0, fmt.Errorf("zip compression method %d is not supported; unpack it first", e.method))
		return
	}
	defer content.Close() //nolint:errcheck // Read has returned any error
	var sum uint32
	a.readMember("zip", e.name, readerFunc(func(p []byte) (int, error) {
		n, err := content.Read(p)
		sum = crc32.Update(sum, crc32.IEEETable, p[:n])
		if errors.Is(err, io.EOF) {
			if _, err := io.Copy(io.Discard, br); err != nil {
				return n, err
			}
			if sum != *e.crc {
				return n, errChecksum
			}
		}
		return n, err
	}))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// zipUnits yields a unit for each entry of a zip file, found through its directory.
// isZip is false for any other file, and for a zip file that must be read as a stream.
func (s *Source) zipUnits(name string, yield func(Unit) bool) (more, isZip bool) {
	f, err := os.Open(name)
	if err != nil {
		return true, false
	}
	var users atomic.Int32
	users.Store(1)
	release := func() {
		if users.Add(-1) == 0 {
			_ = f.Close() // nothing was written
		}
	}
	defer release()
	entries, size := zipDirectory(f)
	shared := &growth{size: size}
	for _, entry := range entries {
		users.Add(1)
		if !yield(func(sink Sink) {
			defer release()
			if in := (&input{Source: s, sink: sink, growth: shared}); !shared.refused.Load() {
				stored := &layer{input: in, reader: io.NewSectionReader(f, entry.offset, int64(entry.CompressedSize64))}
				archive{stored, name, 1}.readZipEntry(zipEntry{entry.Name, entry.Method, entry.Flags, &entry.CRC32, stored})
			}
		}) {
			return false, true
		}
	}
	return true, len(entries) > 0
}

type locatedEntry struct {
	*zip.File
	offset int64
}

// zipDirectory returns the files in the order in which a stream would meet them.
func zipDirectory(f *os.File) (entries []locatedEntry, size int64) {
	var magic [len(zipEntryMagic)]byte
	info, err := f.Stat()
	if _, readErr := f.ReadAt(magic[:], 0); err != nil || readErr != nil || string(magic[:]) != zipEntryMagic {
		return nil, 0
	}
	directory, err := zip.NewReader(f, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, 0
	}
	var accounted int64
	for _, file := range directory.File {
		offset, err := file.DataOffset()
		if err != nil {
			return nil, 0
		}
		entries = append(entries, locatedEntry{file, offset})
	}
	slices.SortStableFunc(entries, func(a, b locatedEntry) int { return cmp.Compare(a.offset, b.offset) })
	for _, e := range entries {
		// A gap holds what the directory does not list, such as a second archive.
		const mostOverhead = 24 + 30 + 512 // a descriptor, a header, its extra fields
		if e.offset-accounted > mostOverhead+int64(len(e.Name)+len(e.Extra)) {
			return nil, 0
		}
		accounted = e.offset + int64(e.CompressedSize64)
	}
	return slices.DeleteFunc(entries, func(e locatedEntry) bool { return isZipFolder(e.Name) }), info.Size()
}

func isZipFolder(name string) bool { return name != "" && name[len(name)-1] == '/' }
