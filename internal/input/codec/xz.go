package codec

import (
	"bytes"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

const xzSignature = "\xfd7zXZ\x00"

// XZ reads any number of xz streams.
var XZ = &Codec{Name: "xz", Signatures: []string{xzSignature}, NewReader: newXZReader}

// An xzReader reads one block at a time, so that it can reserve each one's dictionary,
// hold its text back, or take it from another core.
type xzReader struct {
	parser     xzParser
	dictionary window
	decoder    xzDecoder
	holder     stream.Holder // of decoder
	scout      *xzScout      // nil if no block is decoded ahead

	feed         *xzFeed   // of the current block
	text         io.Reader // of the current block; nil between blocks
	hasUnchecked bool      // a block had no check
	err          error
}

func newXZReader(src Source) io.ReadCloser {
	r := &xzReader{parser: xzParser{br: src.Reader}, dictionary: window{reserve: src.Reserve}}
	if src.File != nil && src.Workers.isParallel() {
		r.scout = newXZScout(src.File, src.Workers)
	}
	return r
}

func (r *xzReader) Read(p []byte) (n int, err error) {
	for n == 0 && r.err == nil && len(p) > 0 {
		if r.text == nil {
			r.err = r.startBlock()
			continue
		}
		n, r.err = r.text.Read(p)
		if readerr.IsCleanEOF(r.err) {
			r.parser.endBlock(r.feed)
			r.text = nil
			r.err = nil
		}
	}
	if r.hasUnchecked {
		return n, notWithheld(r.err)
	}
	return n, r.err
}

func (r *xzReader) startBlock() error {
	header, err := r.parser.nextBlock()
	if err != nil {
		return err
	}
	// Also for a block that was decoded ahead, or the jobs would decide whether a scan fits.
	if header.dictionary() > r.dictionary.size {
		r.decoder.dropDictionary()
		if err := r.dictionary.resize(header.dictionary()); err != nil {
			return err
		}
	}
	r.hasUnchecked = r.hasUnchecked || !header.stream.hasCheck()
	if r.scout != nil {
		if text, found := r.scout.take(r.parser); found {
			r.feed = newXZFeed(r.parser.br, header)
			r.text = bytes.NewReader(text)
			return r.feed.skip()
		}
	}
	r.feed = newXZFeed(r.parser.br, fitToBuffered(r.parser.br, header))
	r.decoder.start(r.feed)
	r.holder.Reset(&r.decoder)
	r.text = &r.holder
	return nil
}

func (r *xzReader) Close() error {
	if r.scout != nil {
		r.scout.close()
	}
	r.holder.Release()
	r.dictionary.release()
	return nil
}
