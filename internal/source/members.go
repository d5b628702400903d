package source

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	gzipMagic = "\x1f\x8b\x08"
	zstdMagic = "\x28\xb5\x2f\xfd"
)

// A memberCodec decodes a format whose files are a row of independent members.
type memberCodec interface {
	// start begins the member at the front of br, and must read no further than its end.
	start(br *bufio.Reader) (io.Reader, error)
	// skipPadding returns io.EOF if no member follows.
	skipPadding(br *bufio.Reader) error
	close()
}

// A memberRun decodes members one after another.
type memberRun struct {
	codec  memberCodec
	br     *bufio.Reader
	member io.Reader
	// pause is asked between members; the run then reads as ended, but not finished.
	pause    func() bool
	finished bool
}

func (m *memberRun) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		if m.member == nil {
			if err := m.codec.skipPadding(m.br); err != nil {
				m.finished = true
				return 0, err
			}
			if m.pause != nil && m.pause() {
				return 0, io.EOF
			}
			if m.member, err = m.codec.start(m.br); err != nil {
				m.member = nil
				return 0, unexpected(err)
			}
		}
		if n, err = m.member.Read(p); err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			m.member, err = nil, nil
		}
	}
	if errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zstd.ErrCRCMismatch) {
		err = errChecksum
	}
	return n, err
}

// windowFunc reserves a decoder's window.
type windowFunc func(size int64) (release func(), err error)

func decodeMembers(l *layer, br *bufio.Reader, magic string, newCodec func(windowFunc) memberCodec) io.ReadCloser {
	if l.file != nil && l.Jobs > 1 && l.file.size > 2*cellSize {
		return newParallelMembers(l, br, magic, newCodec)
	}
	codec := newCodec(l.reserveWindow)
	return readCloser{&memberRun{codec: codec, br: br}, codec.close}
}

func decodeGzip(l *layer, br *bufio.Reader) io.ReadCloser {
	return decodeMembers(l, br, gzipMagic, func(windowFunc) memberCodec { return &gzipCodec{} })
}

type gzipCodec struct{ reader gzip.Reader }

func (c *gzipCodec) start(br *bufio.Reader) (io.Reader, error) {
	if head, _ := br.Peek(len(gzipMagic)); string(head) != gzipMagic[:len(head)] {
		return nil, errors.New("what follows a member is not gzip")
	}
	err := c.reader.Reset(br)
	c.reader.Multistream(false)
	return &c.reader, err
}

// Tape drives and some loggers pad with zeros, also between members.
func (*gzipCodec) skipPadding(br *bufio.Reader) error { return skipZeros(br) }

func (*gzipCodec) close() {}
