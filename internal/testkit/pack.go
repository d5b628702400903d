package testkit

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	bzip2writer "github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
)

// The helpers here write to memory, so an error is a mistake in a test.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func written(data []byte, open func(io.Writer) (io.WriteCloser, error)) []byte {
	var out bytes.Buffer
	w, err := open(&out)
	check(err)
	_, err = w.Write(data)
	check(err)
	check(w.Close())
	return out.Bytes()
}

// HostLines returns n lines, each with a host that is a valid one when it is cut short, too.
func HostLines(from, n int) []byte {
	var text bytes.Buffer
	for i := range n {
		fmt.Fprintf(&text, "GET https://h%d.example.co.uk/%x ok\n", from+i, uint32(from+i)*2654435761)
	}
	return text.Bytes()
}

// Noise returns n seeded bytes that do not compress and hold no ASCII.
func Noise(seed uint64, n int) []byte {
	rng := rand.New(rand.NewPCG(seed, seed))
	noise := make([]byte, n)
	for i := range noise {
		noise[i] = byte(rng.Uint32()) | 0x80
	}
	return noise
}

// Flipped returns a copy of data with the lowest bit of one byte changed.
func Flipped(data []byte, at int) []byte {
	data = slices.Clone(data)
	data[at] ^= 1
	return data
}

// Bzip2Sample returns HostLines(0, 40) as the bzip2 tool writes it.
func Bzip2Sample() []byte {
	_, here, _, _ := runtime.Caller(0)
	packed, err := os.ReadFile(filepath.Join(here, "../../../testdata/hosts.bz2"))
	check(err)
	text, err := io.ReadAll(bzip2.NewReader(bytes.NewReader(packed)))
	check(err)
	if !bytes.Equal(text, HostLines(0, 40)) {
		panic("hosts.bz2 does not hold the sample")
	}
	return packed
}

// Bzip2 compresses data as one stream, in blocks of 100,000 bytes.
func Bzip2(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) {
		return bzip2writer.NewWriter(w, &bzip2writer.WriterConfig{Level: bzip2writer.BestSpeed})
	})
}

// Deflate compresses data as a raw DEFLATE stream.
func Deflate(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
}

// Gzip compresses data as one member.
func Gzip(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, gzip.BestSpeed) })
}

// Zlib compresses data as one stream, with a header that is also the start of a word.
func Zlib(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) { return zlib.NewWriterLevel(w, 2) })
}

// Zstd compresses data as one frame of small blocks.
func Zstd(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) {
		return zstd.NewWriter(w, zstd.WithWindowSize(zstd.MinWindowSize), zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	})
}

// XZ compresses data in small blocks.
func XZ(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) {
		return xz.WriterConfig{DictCap: 4096, BlockSize: 512}.NewWriter(w)
	})
}

// LZ4 compresses data as one frame.
func LZ4(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) {
		z := lz4.NewWriter(w)
		return z, z.Apply(lz4.BlockSizeOption(lz4.Block64Kb))
	})
}

// A Member is a file in an archive.
type Member struct {
	Name string
	Data []byte
}

// Tar returns a tar archive.
func Tar(members ...Member) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, m := range members {
		check(w.WriteHeader(&tar.Header{Name: m.Name, Size: int64(len(m.Data)), Mode: 0o644}))
		_, err := w.Write(m.Data)
		check(err)
	}
	check(w.Close())
	return out.Bytes()
}

// Zip returns a zip archive as a stream writes it: deflated, with sizes after the data.
func Zip(members ...Member) []byte {
	return zipped(members, func(w *zip.Writer, m Member) (io.Writer, error) { return w.Create(m.Name) })
}

// StoredZip returns a zip archive without compression, with sizes before the data.
func StoredZip(members ...Member) []byte {
	return zipped(members, func(w *zip.Writer, m Member) (io.Writer, error) {
		size := uint64(len(m.Data))
		return w.CreateRaw(&zip.FileHeader{Name: m.Name, CRC32: crc32.ChecksumIEEE(m.Data), CompressedSize64: size, UncompressedSize64: size})
	})
}

func zipped(members []Member, create func(*zip.Writer, Member) (io.Writer, error)) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		entry, err := create(w, m)
		check(err)
		_, err = entry.Write(m.Data)
		check(err)
	}
	check(w.Close())
	return out.Bytes()
}

// A ZipEntry is a member that is compressed already.
type ZipEntry struct {
	Name    string
	Method  uint16
	Content []byte
	Stored  []byte
}

// A ZipLayout says how RawZip states the sizes.
type ZipLayout struct {
	Zip64       bool // in 64 bits, which archive/zip does only past 4 GiB
	Descriptor  bool // after the data
	NoSignature bool // before the descriptor
}

// RawZip returns a zip archive with any method and layout.
func RawZip(layout ZipLayout, entries ...ZipEntry) []byte {
	const version, hasDescriptor, zip64Field, noTime = 45, 8, 1, 0
	var body, directory []byte
	for _, e := range entries {
		crc := crc32.ChecksumIEEE(e.Content)
		stored, size := len(e.Stored), len(e.Content)
		sums := slices.Concat(le32(crc), le32(stored), le32(size))
		descriptor := sums
		var extra []byte
		if layout.Zip64 {
			sums = slices.Concat(le32(crc), le32(uint32(math.MaxUint32)), le32(uint32(math.MaxUint32)))
			descriptor = slices.Concat(le32(crc), le64(stored), le64(size))
			extra = slices.Concat(le16(zip64Field), le16(16), le64(size), le64(stored))
		}
		flags := 0
		localSums := sums
		if layout.Descriptor {
			flags = hasDescriptor
			localSums = make([]byte, len(sums))
		}
		start := slices.Concat(le16(version), le16(flags), le16(int(e.Method)), le32(noTime))
		lengths := slices.Concat(le16(len(e.Name)), le16(len(extra)))
		noCommentOrAttributes := make([]byte, 10)
		directory = slices.Concat(directory, []byte("PK\x01\x02"), le16(version), start, sums, lengths,
			noCommentOrAttributes, le32(len(body)), []byte(e.Name), extra)
		body = slices.Concat(body, []byte("PK\x03\x04"), start, localSums, lengths, []byte(e.Name), extra, e.Stored)
		if !layout.NoSignature {
			descriptor = slices.Concat([]byte("PK\x07\x08"), descriptor)
		}
		if layout.Descriptor {
			body = slices.Concat(body, descriptor)
		}
	}
	return slices.Concat(body, directory, zipEnd(layout, len(entries), len(body), len(directory)))
}

func zipEnd(layout ZipLayout, entries, directoryAt, directorySize int) []byte {
	const version, zip64RestSize, firstDisk, disks, commentSize = 45, 44, 0, 1, 0
	end := slices.Concat([]byte("PK\x05\x06"), le16(firstDisk), le16(firstDisk), le16(entries), le16(entries),
		le32(directorySize), le32(directoryAt), le16(commentSize))
	if !layout.Zip64 {
		return end
	}
	return slices.Concat(
		[]byte("PK\x06\x06"), le64(zip64RestSize), le16(version), le16(version), le32(firstDisk), le32(firstDisk),
		le64(entries), le64(entries), le64(directorySize), le64(directoryAt),
		[]byte("PK\x06\x07"), le32(firstDisk), le64(directoryAt+directorySize), le32(disks),
		end)
}

func le16(n int) []byte               { return binary.LittleEndian.AppendUint16(nil, uint16(n)) }
func le32[T int | uint32](n T) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
func le64(n int) []byte               { return binary.LittleEndian.AppendUint64(nil, uint64(n)) }
