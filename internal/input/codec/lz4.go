package codec

import (
	"errors"
	"io"

	"github.com/pierrec/lz4/v4"

	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	lz4Signature       = "\x04\x22\x4d\x18"
	lz4LegacySignature = "\x02\x21\x4c\x18"
)

// LZ4 reads any number of LZ4 frames.
var LZ4 = &Codec{
	Name:       "lz4",
	Signatures: []string{lz4Signature, lz4LegacySignature},
	NewReader: func(src Source) io.ReadCloser {
		return io.NopCloser(lz4Reader{decoder: lz4.NewReader(src.Reader)})
	},
}

type lz4Reader struct{ decoder *lz4.Reader }

func (r lz4Reader) Read(p []byte) (int, error) {
	n, err := r.decoder.Read(p)
	if errors.Is(err, lz4.ErrInvalidFrameChecksum) {
		return n, readerr.ErrChecksum
	}
	return n, err
}
