package codec

import (
	"bufio"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/stream"
)

// Gzip reads any number of gzip members, which covers BGZF.
var Gzip = &Codec{
	Name:       "gzip",
	Signatures: []string{inflate.GzipSignature},
	NewReader:  memberFormat{signature: inflate.GzipSignature, newDecoder: newGzipDecoder, splitsMembers: true}.newReader,
}

type gzipDecoder struct {
	*inflate.GzipReader
	help   *inflate.Help
	isLive bool
}

// newGzipDecoder reserves nothing, since the window is only 32 KiB.
func newGzipDecoder(src Source) memberDecoder {
	if src.File == nil || src.Workers.cores.Count() == 1 {
		return &gzipDecoder{isLive: src.isPipe()}
	}
	return &gzipDecoder{help: &inflate.Help{File: src.File, Cores: src.Workers.cores, Memory: src.Workers.memory}}
}

// IsUrgent makes it a stream.Urger. Files are full of flushes that mean nothing, such as those of pigz.
func (d *gzipDecoder) IsUrgent() bool { return d.isLive && d.Flushed() }

// Tape drives and some loggers pad with zeros, also between members.
func (*gzipDecoder) skipPadding(br *bufio.Reader) error { return stream.SkipZeros(br) }

func (d *gzipDecoder) start(br *bufio.Reader) (err error) {
	d.close()
	d.GzipReader, err = inflate.NewGzipReader(br, d.help)
	return err
}

func (d *gzipDecoder) close() {
	if d.GzipReader != nil {
		_ = d.Close() // it only frees memory
		d.GzipReader = nil
	}
}
