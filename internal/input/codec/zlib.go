package codec

import (
	"bufio"
	"bytes"
	"errors"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// Zlib reads any number of zlib streams. Its signature is the header of the default level. Every
// other header needs a trial, because words such as "x^2" and many binary files start with one.
var Zlib = &Codec{
	Name:       "zlib",
	Signatures: []string{"x\x9c"},
	NewReader:  memberFormat{newDecoder: newZlibDecoder}.newSerialReader,
}

const (
	// TrialSize is the most of a content that TryZlib needs. Other data hardly ever decodes for so long.
	TrialSize = 512
	// shortestCut is how much of a truncated stream must be left for it to be known as one.
	shortestCut = 32
	// bestZlibHeader is that of level 9. It is as good as a signature, but for text with an Arabic letter after an x.
	bestZlibHeader = "x\xda"
)

// TryZlib reports whether the content that starts with head is zlib, and whether more of it could change that.
func TryZlib(head []byte) (isZlib, needsMore bool) {
	if !inflate.HasZlibHeader(head) {
		return false, false
	}
	head = head[:min(len(head), TrialSize)]
	br := bufio.NewReader(bytes.NewReader(head))
	z, _ := inflate.NewZlibReader(br) // the header is valid
	defer z.Close()                   //nolint:errcheck // it only frees memory
	err := stream.Drain(z)
	switch {
	case err == nil:
		return true, false
	case errors.Is(err, readerr.ErrChecksum) && br.Buffered() == 0 && len(head) >= shortestCut: // both end at one byte
		return true, len(head) < TrialSize
	case bytes.HasPrefix(head, []byte(bestZlibHeader)):
		isZlib = !magic.StartsAsUTF8(head)
		return isZlib, !isZlib && len(head) < TrialSize
	case readerr.IsTruncation(err):
		return len(head) >= shortestCut && !magic.StartsAsUTF8(head), len(head) < TrialSize
	}
	return false, false
}

type zlibDecoder struct {
	*inflate.ZlibReader
	isLive bool
}

func newZlibDecoder(src Source) memberDecoder { return &zlibDecoder{isLive: src.isPipe()} }

// IsUrgent makes it a stream.Urger.
func (d *zlibDecoder) IsUrgent() bool { return d.isLive && d.Flushed() }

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
