package container

import (
	"archive/tar"
	"bytes"
	"io"
	"strconv"
)

// The fields of a header that are read without the library.
const (
	tarSizeAt     = 124
	tarTypeAt     = 156
	tarNumberSize = 12
)

// tarNumber reads the numeric field with which data starts: octal digits, or binary after a set bit.
func tarNumber(data []byte) int64 {
	const isBinary = 0x80
	field := data[:tarNumberSize]
	if field[0]&isBinary == 0 {
		digits, _, _ := bytes.Cut(bytes.Trim(field, " \x00"), []byte{0})
		number, _ := strconv.ParseInt(string(digits), 8, 64) // the library reports a bad one
		return number
	}
	var number int64
	for _, c := range field[1:] { // the first byte is beyond 64 bits
		number = number<<8 | int64(c)
	}
	return number
}

func tarSizeOf(header []byte) int64 { return tarNumber(header[tarSizeAt:]) }

func tarPaddingAfter(size int64) int64 { return -size & (tarBlockSize - 1) }

// A headerRecorder is what the library reads on its way to a member. It keeps the
// member's own header and what follows it, and drops the extended headers before it.
type headerRecorder struct {
	reader io.Reader
	blocks []byte
	toDrop int64 // of an extended header's data
}

func (r *headerRecorder) Read(p []byte) (int, error) {
	n, err := r.reader.Read(p)
	r.record(p[:n])
	return n, err
}

func (r *headerRecorder) record(data []byte) {
	for len(data) > 0 {
		var n int
		switch {
		case r.toDrop > 0:
			n = int(min(r.toDrop, int64(len(data))))
			r.toDrop -= int64(n)
		case len(r.blocks) < tarBlockSize:
			n = min(tarBlockSize-len(r.blocks), len(data))
			r.blocks = append(r.blocks, data[:n]...)
			r.dropIfExtendedHeader()
		default:
			n = len(data)
			r.blocks = append(r.blocks, data...)
		}
		data = data[n:]
	}
}

func (r *headerRecorder) dropIfExtendedHeader() {
	if len(r.blocks) < tarBlockSize {
		return
	}
	switch r.blocks[tarTypeAt] {
	case tar.TypeXHeader, tar.TypeGNULongName, tar.TypeGNULongLink:
		size := tarSizeOf(r.blocks)
		r.toDrop = size + tarPaddingAfter(size)
		r.blocks = r.blocks[:0]
	}
}
