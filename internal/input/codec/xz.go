package codec

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/ulikunitz/xz"

	"github.com/domscan/domscan/internal/input/readerr"
)

// XZ reads any number of xz streams that use only the LZMA2 filter.
var XZ = &Codec{Name: "xz", Signatures: []string{"\xfd7zXZ\x00"}, NewReader: newXZReader}

// The library has no error values for these, only texts.
const (
	xzBlockChecksumText = "checksum error for block"
	xzFilterText        = "filter"
)

const errXZFilter = readerr.Message("the xz data is corrupt or uses a filter other than LZMA2, which is not supported; unpack it first")

const (
	xzFooterSignature   = "YZ"
	xzDefaultDictionary = 8 << 20
	// xzLargestPreset is the dictionary of "xz -9". A later stream in a file may ask for that much.
	xzLargestPreset = 64 << 20
)

type xzReader struct {
	source        *xzTailReader
	decoder       *xz.Reader
	startErr      error  // why there is no decoder
	releaseMemory func() // nil if none was reserved
}

func newXZReader(src Source) io.ReadCloser {
	dictionary := peekXZDictionary(src.Reader)
	release, err := src.Reserve(dictionary)
	if err != nil {
		return &xzReader{startErr: err}
	}
	source := &xzTailReader{br: src.Reader}
	config := xz.ReaderConfig{DictCap: int(min(max(dictionary, xzLargestPreset), math.MaxInt32))}
	decoder, err := config.NewReader(source)
	return &xzReader{source: source, decoder: decoder, startErr: readerr.NoEOF(err), releaseMemory: release}
}

func (r *xzReader) Read(p []byte) (int, error) {
	if r.startErr != nil {
		return 0, r.startErr
	}
	n, err := r.decoder.Read(p)
	switch {
	case err == nil:
		return n, nil
	case errors.Is(err, io.EOF) && !r.source.isAfterFooter(): // the library takes a cut between blocks for the end
		return n, io.ErrUnexpectedEOF
	case strings.Contains(err.Error(), xzBlockChecksumText):
		return n, readerr.ErrChecksum
	case strings.Contains(err.Error(), xzFilterText):
		return n, errXZFilter
	}
	return n, err
}

func (r *xzReader) Close() error {
	if r.releaseMemory != nil {
		r.releaseMemory()
	}
	return nil
}

// peekXZDictionary returns the dictionary size that the first block's header asks for.
func peekXZDictionary(br *bufio.Reader) int64 {
	const (
		streamHeaderSize = 12
		filtersAt        = streamHeaderSize + 2 // at the earliest: after the block header's size and flags
		searchEnd        = streamHeaderSize + 32
		lzma2Filter      = "\x21\x01" // its ID, and the length of its one property
		largestCode      = 40
	)
	head, _ := br.Peek(searchEnd) // the decoder reports a short one
	_, property, _ := bytes.Cut(head[min(len(head), filtersAt):], []byte(lzma2Filter))
	if len(property) == 0 || property[0] > largestCode {
		return xzDefaultDictionary
	}
	// The codes stand for 4 KiB, 6 KiB, 8 KiB, 12 KiB and so on.
	code := property[0]
	mantissa := int64(2 + code%2)
	return mantissa << (code/2 + 11)
}

// An xzTailReader remembers the last two bytes that were not padding.
type xzTailReader struct {
	br   *bufio.Reader
	tail [len(xzFooterSignature)]byte
}

func (t *xzTailReader) isAfterFooter() bool { return string(t.tail[:]) == xzFooterSignature }

func (t *xzTailReader) remember(c byte) { t.tail = [...]byte{t.tail[1], c} }

func (t *xzTailReader) Read(p []byte) (int, error) {
	n, err := t.br.Read(p)
	data := bytes.TrimRight(p[:n], "\x00")
	for _, c := range data[max(len(data)-len(t.tail), 0):] {
		t.remember(c)
	}
	return n, err
}

func (t *xzTailReader) ReadByte() (byte, error) {
	c, err := t.br.ReadByte()
	if c != 0 {
		t.remember(c)
	}
	return c, err
}
