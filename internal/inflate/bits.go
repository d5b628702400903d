package inflate

import (
	"bufio"
	"encoding/binary"

	"github.com/domscan/domscan/internal/input/readerr"
)

// A bitReader reads bits from the lowest of each byte. Past its data it reads zeros, so its
// user checks isOverrun before it trusts what it has read.
type bitReader struct {
	data []byte
	pos  int // in bits
}

// peek returns the next bits. At least 57 are valid.
func (b *bitReader) peek() uint64 {
	at := b.pos >> 3
	if at+8 <= len(b.data) {
		return wordAt(b.data, b.pos)
	}
	var padded [8]byte
	copy(padded[:], b.data[min(at, len(b.data)):])
	return wordAt(padded[:], b.pos&7)
}

// wordAt is peek at the bit pos of data, which must have eight bytes from there on.
func wordAt(data []byte, pos int) uint64 {
	at := pos >> 3
	return binary.LittleEndian.Uint64(data[at:at+8:len(data)]) >> (pos & 7)
}

func (b *bitReader) take(count int) int {
	value := lowBits(b.peek(), count)
	b.pos += count
	return value
}

func (b *bitReader) skipToByte() { b.pos = (b.pos + 7) &^ 7 }

func (b *bitReader) isOverrun() bool { return b.pos > 8*len(b.data) }

func lowBits(bits uint64, count int) int { return int(bits & (1<<(count&63) - 1)) }

// A source is a bitReader of what a bufio.Reader has buffered, so nothing is copied and
// nothing past the stream's end is taken.
type source struct {
	bitReader
	br     *bufio.Reader
	offset int64 // of data[0] in the file
}

// newSource reads br, whose next byte is the one that holds the given bit of the file.
func newSource(br *bufio.Reader, bit int64) source {
	return source{bitReader: bitReader{pos: int(bit & 7)}, br: br, offset: bit >> 3}
}

// position returns the number of the next bit in the file.
func (s *source) position() int64 { return 8*s.offset + int64(s.pos) }

// refill waits for at least one more byte.
func (s *source) refill() error {
	s.discard()
	_, err := s.br.Peek(len(s.data) + 1)
	s.data, _ = s.br.Peek(s.br.Buffered()) // they are there
	return readerr.NoEOF(err)
}

// finish leaves br at the byte after the stream.
func (s *source) finish() {
	s.skipToByte()
	s.discard()
}

func (s *source) discard() {
	used := s.pos >> 3
	_, _ = s.br.Discard(used) // they were peeked
	s.data = s.data[used:]
	s.offset += int64(used)
	s.pos &= 7
}
