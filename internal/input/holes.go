package input

import (
	"bufio"

	"golang.org/x/text/encoding"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// The holes of a sparse member are skipped where it is text, and where it is not read at all. A codec
// or a container needs every byte. Zeros that are read count as expansion, and skipped ones do not.

// isInHole reports whether the layer's last bytes came from a hole.
func (l *layer) isInHole() bool { return l.sparse != nil && l.sparse.ZerosRead() > 0 }

func (l *layer) skipZeros(n int64) {
	l.sparse.Skip(n)
	l.count += n
}

// drain reads the layer to its end.
func (l *layer) drain() error {
	if l.sparse == nil {
		return stream.Drain(l)
	}
	var discarded [4 << 10]byte
	for l.end == nil {
		l.skipZeros(l.sparse.HoleAhead())
		_, _ = l.Read(discarded[:]) // an error is kept as l.end
	}
	if readerr.IsCleanEOF(l.end) {
		return nil
	}
	return l.end
}

// decoderBuffers is the size of the two buffers of a transform.Reader together.
const decoderBuffers = 8 << 10

// textHoles are the chunk.Holes of the text that a sparse layer holds.
type textHoles struct {
	layer     *layer
	br        *bufio.Reader // of layer
	nulSize   int64         // the layer's zeros for each of the text
	inDecoder int64         // the most of the layer that lies between br and the cutter
}

func newTextHoles(l *layer, br *bufio.Reader, e encoding.Encoding, unitSize int64) *textHoles {
	holes := &textHoles{layer: l, br: br, nulSize: 1}
	if e != nil {
		holes.nulSize = nulSize(e, unitSize)
		holes.inDecoder = decoderBuffers * holes.nulSize
	}
	return holes
}

// nulSize returns how many zeros an encoding has for one NUL, given what charset.Of returned.
func nulSize(e encoding.Encoding, unitSize int64) int64 {
	const widest = 4
	nuls, err := e.NewDecoder().Bytes(make([]byte, widest))
	if err != nil || len(nuls) == 0 { // it wants a byte order mark, which has told the size
		return unitSize
	}
	return max(widest/int64(len(nuls)), 1)
}

func (h *textHoles) Skip(minRead int) int64 {
	sparse := h.layer.sparse
	reachedCutter := sparse.ZerosRead() - int64(h.br.Buffered()) - h.inDecoder
	if reachedCutter < int64(minRead)*h.nulSize {
		return 0
	}
	skipped := sparse.HoleAhead() / h.nulSize
	h.layer.skipZeros(skipped * h.nulSize)
	return skipped
}
