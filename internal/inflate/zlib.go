package inflate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash"
	"hash/adler32"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

const zlibHeaderSize = 2

var errNotZlib = errors.New("what follows a stream is not zlib")

// HasZlibHeader reports whether data starts as a zlib stream that needs no dictionary does. So do some words.
func HasZlibHeader(data []byte) bool {
	const deflateMethod, largestWindow, needsDictionary, divisor = 8, 7, 1 << 5, 31
	if len(data) < zlibHeaderSize {
		return false
	}
	method, window, flags := data[0]&0xf, data[0]>>4, data[1]
	return method == deflateMethod && window <= largestWindow && flags&needsDictionary == 0 && binary.BigEndian.Uint16(data)%divisor == 0
}

// A ZlibReader decodes one zlib stream. It returns io.EOF once the checksum has matched, and
// leaves its input at the stream's end.
type ZlibReader struct {
	*Reader
	sum hash.Hash32
	end error
}

// NewZlibReader reads the header at the front of br. Unless there is an error, the ZlibReader must be closed, once.
func NewZlibReader(br *bufio.Reader) (*ZlibReader, error) {
	var header [zlibHeaderSize]byte
	if _, err := io.ReadFull(br, header[:]); err != nil {
		return nil, readerr.NoEOF(err)
	}
	if !HasZlibHeader(header[:]) {
		return nil, errNotZlib
	}
	return &ZlibReader{Reader: NewReader(br), sum: adler32.New()}, nil
}

// Read may overwrite all of p, and may return no text and no error.
func (z *ZlibReader) Read(p []byte) (int, error) {
	if z.end != nil {
		return 0, z.end
	}
	n, err := z.Reader.Read(p)
	_, _ = z.sum.Write(p[:n]) // a hash never fails
	if readerr.IsCleanEOF(err) {
		err = z.checkTrailer()
	}
	z.end = err
	return n, err
}

// checkTrailer returns io.EOF if all is well.
func (z *ZlibReader) checkTrailer() error {
	var trailer [adler32.Size]byte
	if _, err := io.ReadFull(z.source.br, trailer[:]); err != nil {
		return readerr.NoEOF(err)
	}
	if binary.BigEndian.Uint32(trailer[:]) != z.sum.Sum32() {
		return readerr.ErrChecksum
	}
	return io.EOF
}
