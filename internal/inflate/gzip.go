package inflate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// GzipSignature starts every gzip member.
const GzipSignature = "\x1f\x8b\x08"

// The flags of a gzip header, which say what follows its fixed part.
const (
	hasHeaderCRC = 1 << (iota + 1)
	hasExtra
	hasName
	hasComment
)

var (
	errNotGzip   = errors.New("what follows a member is not gzip")
	errHeaderCRC = errors.New("a header's checksum does not match")
)

// A GzipReader decodes one gzip member. It returns io.EOF once the checksum has matched, and
// leaves its input at the member's end.
type GzipReader struct {
	*Reader
	crc  uint32
	size int64
	end  error

	help      *Help // nil for one core
	pace      pace
	lookahead *lookahead
	ahead     stream.Loan // from a segment; crc and size include it
}

// NewGzipReader reads the header at the front of br. With help, a large member is decoded on
// several cores. Unless there is an error, the GzipReader must be closed, once.
func NewGzipReader(br *bufio.Reader, help *Help) (*GzipReader, error) {
	if err := skipGzipHeader(br); err != nil {
		return nil, readerr.NoEOF(err)
	}
	return &GzipReader{Reader: NewReader(br), help: help, pace: usualPace}, nil
}

// Read may overwrite all of p, and may return no text and no error.
func (g *GzipReader) Read(p []byte) (int, error) {
	if g.end != nil {
		return 0, g.end
	}
	if g.hasTextAhead() {
		return g.ahead.MoveTo(p), nil
	}
	n, err := g.Reader.Read(p)
	g.crc = crc32.Update(g.crc, crc32.IEEETable, p[:n])
	g.size += int64(n)
	if readerr.IsCleanEOF(err) {
		err = g.checkTrailer()
	}
	g.end = err
	return n, err
}

// Lend makes it a stream.Lender.
func (g *GzipReader) Lend(headroom int) stream.Loan {
	if g.end != nil || !g.hasTextAhead() || g.ahead.From < headroom {
		return stream.Loan{}
	}
	loan := g.ahead
	g.ahead = stream.Loan{}
	return loan
}

// hasTextAhead reports whether the next text comes from a segment.
func (g *GzipReader) hasTextAhead() bool {
	if g.help == nil || g.size < g.pace.startAfter {
		return false
	}
	if g.lookahead == nil {
		g.lookahead = newLookahead(g.Reader, *g.help, g.pace, g.size)
	}
	if g.ahead.Size() == 0 {
		text, crc := g.lookahead.take(g.size)
		g.ahead = text
		g.crc = joinCRCs(g.crc, crc, text.Size())
		g.size += int64(text.Size())
	}
	return g.ahead.Size() > 0
}

// checkTrailer returns io.EOF if all is well.
func (g *GzipReader) checkTrailer() error {
	var trailer [8]byte
	if _, err := io.ReadFull(g.source.br, trailer[:]); err != nil {
		return readerr.NoEOF(err)
	}
	crc, size := binary.LittleEndian.Uint32(trailer[:]), binary.LittleEndian.Uint32(trailer[4:])
	if crc != g.crc || size != uint32(g.size) {
		return readerr.ErrChecksum
	}
	return io.EOF
}

// Close stops the work on other cores, and frees the memory.
func (g *GzipReader) Close() error {
	if g.ahead.Size() > 0 {
		g.ahead.Return()
	}
	if g.lookahead != nil {
		g.lookahead.close()
	}
	return g.Reader.Close()
}

func skipGzipHeader(br *bufio.Reader) error {
	const fixedSize, flagsAt = 10, 3
	if start, _ := br.Peek(len(GzipSignature)); !strings.HasPrefix(GzipSignature, string(start)) {
		return errNotGzip
	}
	h := headerReader{br: br}
	var fixed [fixedSize]byte
	h.read(fixed[:])
	flags := fixed[flagsAt]
	if flags&hasExtra != 0 {
		h.read(make([]byte, h.readUint16()))
	}
	if flags&hasName != 0 {
		h.skipString()
	}
	if flags&hasComment != 0 {
		h.skipString()
	}
	if flags&hasHeaderCRC != 0 {
		want := uint16(h.crc)
		if h.readUint16() != want && h.err == nil {
			return errHeaderCRC
		}
	}
	return h.err
}

// A headerReader sums what it reads, and reads nothing after an error.
type headerReader struct {
	br  *bufio.Reader
	crc uint32
	err error
}

func (h *headerReader) read(p []byte) {
	if h.err == nil {
		_, h.err = io.ReadFull(h.br, p)
		h.crc = crc32.Update(h.crc, crc32.IEEETable, p)
	}
}

func (h *headerReader) readUint16() uint16 {
	var field [2]byte
	h.read(field[:])
	return binary.LittleEndian.Uint16(field[:])
}

// skipString passes over a string of any length, and the zero that ends it.
func (h *headerReader) skipString() {
	for h.err == nil {
		piece, err := h.br.ReadSlice(0)
		h.crc = crc32.Update(h.crc, crc32.IEEETable, piece)
		if !errors.Is(err, bufio.ErrBufferFull) {
			h.err = err
			return
		}
	}
}
