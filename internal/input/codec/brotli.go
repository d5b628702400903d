package codec

import (
	"errors"
	"io"

	"github.com/dsnet/compress/brotli"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/readerr"
)

// These two have no signature, so only a file's name or a header can tell of them.
var (
	Brotli  = &Codec{Name: "Brotli", NewReader: newBrotliReader}
	Deflate = &Codec{Name: "DEFLATE", NewReader: func(src Source) io.ReadCloser { return inflate.NewReader(src.Reader) }}
)

// brotliMemory is the largest window, and the smaller ones that the library grows out of.
const brotliMemory = 22 << 20

var (
	errBrotli         = errors.New("it cannot be decoded")
	errAfterBrotliEnd = errors.New("more follows its end")
)

type brotliReader struct {
	source  Source
	window  window
	library *brotli.Reader // nil until the first Read
}

func newBrotliReader(src Source) io.ReadCloser {
	return &brotliReader{source: src, window: window{reserve: src.Reserve}}
}

func (r *brotliReader) Read(p []byte) (int, error) {
	if r.library == nil {
		if err := r.window.resize(r.windowSize()); err != nil {
			return 0, err
		}
		r.library, _ = brotli.NewReader(r.source.Reader, nil) // it never fails
	}
	n, err := r.library.Read(p)
	switch {
	case readerr.IsCleanEOF(err):
		if _, peekErr := r.source.Reader.Peek(1); peekErr == nil {
			return n, errAfterBrotliEnd
		}
	case readerr.IsCorruption(err):
		return n, errBrotli
	}
	return n, err
}

// windowSize reads the stream's first bits. Any pattern but that of the large windows stands for 128 KiB at most.
func (r *brotliReader) windowSize() int64 {
	const smallWindowBits = 17
	first, _ := r.source.Reader.Peek(1) // Read meets a failure again
	if len(first) == 0 || first[0]&1 == 0 {
		return 1 << smallWindowBits
	}
	windowBits := smallWindowBits + first[0]>>1&7
	return min(int64(2)<<windowBits, brotliMemory)
}

func (r *brotliReader) Close() error {
	r.window.release()
	return nil
}
