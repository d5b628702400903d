package codec

import (
	"bufio"
	"errors"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

const gzipSignature = "\x1f\x8b\x08"

// Gzip reads any number of gzip members, which covers BGZF.
var Gzip = &Codec{
	Name:       "gzip",
	Signatures: []string{gzipSignature},
	NewReader:  memberFormat{signature: gzipSignature, newDecoder: newGzipDecoder}.newReader,
}

type gzipDecoder struct{ reader gzip.Reader }

// newGzipDecoder reserves nothing, since the window is only 32 KiB.
func newGzipDecoder(ReserveFunc) memberDecoder { return &gzipDecoder{} }

// Tape drives and some loggers pad with zeros, also between members.
func (*gzipDecoder) skipPadding(br *bufio.Reader) error { return stream.SkipZeros(br) }

func (d *gzipDecoder) start(br *bufio.Reader) error {
	head, _ := br.Peek(len(gzipSignature)) // Reset reports a short one
	if !strings.HasPrefix(gzipSignature, string(head)) {
		return errors.New("what follows a member is not gzip")
	}
	err := d.reader.Reset(br)
	d.reader.Multistream(false)
	return err
}

func (d *gzipDecoder) Read(p []byte) (int, error) {
	n, err := d.reader.Read(p)
	if errors.Is(err, gzip.ErrChecksum) {
		return n, readerr.ErrChecksum
	}
	return n, err
}

func (*gzipDecoder) close() {}
