package codec

import (
	"bufio"
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// Zlib reads any number of zlib streams. Its signatures are the headers of the usual levels. Every
// other header needs a trial, because words such as "x^2" and many binary files start with one.
var Zlib = &Codec{
	Name:       "zlib",
	Signatures: []string{"x\x9c", "x\xda"},
	NewReader:  memberFormat{newDecoder: func(Source) memberDecoder { return &zlibDecoder{} }}.newSerialReader,
}

const (
	// TrialSize is the most of a content that TryZlib needs. Other data hardly ever decodes for so long.
	TrialSize = 512
	// shortestCut is how much of a truncated stream must be left for it to be known as one.
	shortestCut = 32
)

// TryZlib reports whether the content that starts with head is zlib, and whether more of it could change that.
func TryZlib(head []byte) (isZlib, needsMore bool) {
	if !inflate.HasZlibHeader(head) {
		return false, false
	}
	head = head[:min(len(head), TrialSize)]
	z, _ := inflate.NewZlibReader(bufio.NewReader(bytes.NewReader(head))) // the header is valid
	defer z.Close()                                                       //nolint:errcheck // it only frees memory
	err := stream.Drain(z)
	if !readerr.IsTruncation(err) {
		return err == nil, false
	}
	return len(head) >= shortestCut && !utf8.Valid(head), len(head) < TrialSize
}

type zlibDecoder struct{ *inflate.ZlibReader }

func (*zlibDecoder) skipPadding(br *bufio.Reader) error { return stream.SkipZeros(br) }

func (d *zlibDecoder) start(br *bufio.Reader) (err error) {
	d.close()
	d.ZlibReader, err = inflate.NewZlibReader(br)
	return err
}

func (d *zlibDecoder) close() {
	if d.ZlibReader != nil {
		_ = d.Close() // it only frees memory
		d.ZlibReader = nil
	}
}
