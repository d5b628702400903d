package codec

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// skippableSignature starts a frame that holds no text. zstd and lz4 have the same ones.
const skippableSignature = "?\x2a\x4d\x18"

// newZstdOrLZ4Reader lets the first frame that is not skippable tell the format.
func newZstdOrLZ4Reader(src Source) io.ReadCloser {
	if err := skipToFrame(src.Reader); err != nil {
		return io.NopCloser(endedReader{err: err})
	}
	head, _ := src.Reader.Peek(len(lz4Signature)) // the decoder reports a short one
	if magic.Match(head, LZ4.Signatures...) {
		return LZ4.NewReader(src)
	}
	return zstdFormat.newReader(src)
}

type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }

// skipToFrame passes over zeros and skippable frames. It returns io.EOF if nothing follows them.
func skipToFrame(br *bufio.Reader) error {
	const sizeAt, headerSize = 4, 8
	for {
		if err := stream.SkipZeros(br); err != nil {
			return err
		}
		header, err := br.Peek(headerSize)
		if !isSkippable(header) {
			return nil
		}
		if err != nil {
			return readerr.NoEOF(err)
		}
		size := headerSize + int64(binary.LittleEndian.Uint32(header[sizeAt:]))
		if _, err := io.CopyN(io.Discard, br, size); err != nil {
			return readerr.NoEOF(err)
		}
	}
}

// skipAfterUnchecked is skipToFrame after a frame that had no checksum. Damage can make such a frame
// end early, so if no frame follows, the error is notFrame itself and not a readerr.Withheld.
func skipAfterUnchecked(br *bufio.Reader, notFrame error, signatures ...string) error {
	if err := skipToFrame(br); err != nil {
		return err
	}
	if !mayStartFrame(br, signatures...) {
		return notFrame
	}
	return nil
}

func mayStartFrame(br *bufio.Reader, signatures ...string) bool {
	head, _ := br.Peek(len(skippableSignature)) // all are this long; the decoder reports a short one
	return slices.ContainsFunc(signatures, func(signature string) bool { return mayStartWith(head, signature) })
}

// isSkippable reports whether head, which is not empty, could start a skippable frame.
func isSkippable(head []byte) bool {
	const lowestFirstByte, highestFirstByte = 0x50, 0x5f
	return lowestFirstByte <= head[0] && head[0] <= highestFirstByte && mayStartWith(head[1:], skippableSignature[1:])
}
