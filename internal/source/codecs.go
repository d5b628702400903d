package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
)

// errChecksum is honest about what a checksum at the end can tell.
const errChecksum = clearError("the data is corrupt: its checksum does not match, so rows before this point may be wrong")

const lz4LegacyMagic = "\x02\x21\x4c\x18"

type readCloser struct {
	io.Reader
	close func()
}

func (r readCloser) Close() error {
	r.close()
	return nil
}

// reserveWindow takes memory for a decoder. A large window waits for its unit's turn,
// so that whether it fits does not depend on what other units happen to hold.
func (in *input) reserveWindow(size int64) (release func(), err error) {
	if !in.isSmallWindow(size) {
		in.sink.AwaitTurn()
	}
	if err := in.Memory.Reserve(size, "a decoder's window"); err != nil {
		return func() {}, err
	}
	return func() { in.Memory.Release(size) }, nil
}

func (s *Source) isSmallWindow(size int64) bool { return s.Memory.Fits(size, 8*s.Jobs) }

// decodeBzip2 holds each block back until the next Read, which is when the
// decoder checks it: a corrupt block is shuffled text, full of names that never were.
func decodeBzip2(_ *layer, br *bufio.Reader) io.ReadCloser {
	const blockSize = 1 << 20 // more than a block, but for long runs of one byte
	var (
		decoder            = bzip2.NewReader(br)
		checked, held, out []byte
		failure            error
	)
	return io.NopCloser(readerFunc(func(p []byte) (int, error) {
		for len(out) == 0 && failure == nil {
			if checked, held = held, checked; held == nil {
				held = make([]byte, blockSize)
			}
			var n int
			n, failure = decoder.Read(held[:blockSize])
			if held = held[:n]; failure == nil || !strings.Contains(failure.Error(), "block checksum") {
				out = checked
			}
		}
		if len(out) == 0 {
			return 0, failure
		}
		n := copy(p, out)
		out = out[n:]
		return n, nil
	}))
}

// xzLargestPreset is the dictionary of "xz -9". A later stream in a file may ask for that much.
const xzLargestPreset = 64 << 20

func decodeXZ(l *layer, br *bufio.Reader) io.ReadCloser {
	dictionary := xzDictionary(br)
	release, failure := l.reserveWindow(dictionary)
	var (
		source  = &tailKeeper{br: br}
		decoder *xz.Reader
	)
	if failure == nil {
		decoder, failure = xz.ReaderConfig{DictCap: int(min(max(dictionary, xzLargestPreset), math.MaxInt32))}.NewReader(source)
		failure = unexpected(failure)
	}
	return readCloser{readerFunc(func(p []byte) (int, error) {
		if failure != nil {
			return 0, failure
		}
		n, err := decoder.Read(p)
		switch {
		case err == nil:
		case errors.Is(err, io.EOF) && source.tail != 'Y'<<8|'Z': // the decoder takes a cut between blocks for the end
			err = io.ErrUnexpectedEOF
		case strings.Contains(err.Error(), "checksum error for block"):
			err = errChecksum
		case strings.Contains(err.Error(), "filter"):
			err = clearError("the xz data is corrupt or uses a filter other than LZMA2, which is not supported; unpack it first")
		}
		return n, err
	}), release}
}

// xzDictionary returns the size that the first block asks for, which follows the
// LZMA2 filter's ID and the length 1 in its header.
func xzDictionary(br *bufio.Reader) int64 {
	const streamHeader, usual = 12, 8 << 20
	head, _ := br.Peek(streamHeader + 32)
	head = head[min(len(head), streamHeader+2):]
	i := bytes.Index(head, []byte{0x21, 1})
	if i < 0 || i+2 >= len(head) || head[i+2] > 40 {
		return usual
	}
	return int64(2|head[i+2]&1) << (head[i+2]/2 + 11)
}

// A tailKeeper remembers the last two bytes that were not padding.
type tailKeeper struct {
	br   *bufio.Reader
	tail uint16
}

func (t *tailKeeper) Read(p []byte) (int, error) {
	n, err := t.br.Read(p)
	data := bytes.TrimRight(p[:n], "\x00")
	for _, c := range data[max(len(data)-2, 0):] {
		t.tail = t.tail<<8 | uint16(c)
	}
	return n, err
}

func (t *tailKeeper) ReadByte() (byte, error) {
	c, err := t.br.ReadByte()
	if c != 0 {
		t.tail = t.tail<<8 | uint16(c)
	}
	return c, err
}

func decodeLZ4(_ *layer, br *bufio.Reader) io.ReadCloser {
	decoder := lz4.NewReader(br)
	return io.NopCloser(readerFunc(func(p []byte) (int, error) {
		n, err := decoder.Read(p)
		if errors.Is(err, lz4.ErrInvalidFrameChecksum) {
			err = errChecksum
		}
		return n, err
	}))
}
