package stream

import (
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

// Exactly is io.LimitReader, except that fewer than n bytes are io.ErrUnexpectedEOF.
func Exactly(r io.Reader, n int64) io.Reader { return &exactReader{reader: r, left: n} }

type exactReader struct {
	reader io.Reader
	left   int64
}

func (r *exactReader) Read(p []byte) (int, error) {
	if r.left == 0 {
		return 0, io.EOF
	}
	n, err := r.reader.Read(p[:min(int64(len(p)), r.left)])
	r.left -= int64(n)
	return n, readerr.NoEOF(err)
}
