package testkit

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"hash/crc32"
	"io"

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

// Gzip compresses data as one member.
func Gzip(data []byte) []byte {
	return written(data, func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, gzip.BestSpeed) })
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
