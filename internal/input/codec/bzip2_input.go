package codec

import (
	"bufio"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// A bzip2Input holds the stored bytes from the current block on, and reads more as they are needed.
type bzip2Input struct {
	br    *bufio.Reader
	data  []byte // is never overwritten, so that other goroutines can read a snapshot
	start int64  // the position of data
	err   error  // why there is no more
}

// snapshot returns an input that ends with what has been read so far.
func (in *bzip2Input) snapshot() *bzip2Input {
	return &bzip2Input{data: in.data, start: in.start, err: io.EOF}
}

func (in *bzip2Input) end() int64 { return in.start + 8*int64(len(in.data)) }

// from returns the bytes from the one that holds position.
func (in *bzip2Input) from(position int64) []byte { return in.data[(position-in.start)/8:] }

func (in *bzip2Input) discardBefore(position int64) {
	in.data = in.from(position)
	in.start = position - position%8
}

// has reads up to end, and reports whether the input is that long.
func (in *bzip2Input) has(end int64) bool {
	for in.end() < end && in.err == nil {
		in.readMore()
	}
	return in.end() >= end
}

func (in *bzip2Input) readMore() {
	size := len(in.data)
	if cap(in.data)-size < stream.BufferSize {
		in.data = append(make([]byte, 0, size+size/2+2*stream.BufferSize), in.data...)
	}
	var n int
	n, in.err = in.br.Read(in.data[size : size+stream.BufferSize])
	in.data = in.data[:size+n]
}

// bits returns up to 56 bits as a number.
func (in *bzip2Input) bits(position, count int64) (uint64, error) {
	if !in.has(position + count) {
		return 0, readerr.NoEOF(in.err)
	}
	used := position%8 + count
	loaded := roundUp(used, 8)
	var number uint64
	for _, c := range in.from(position)[:loaded/8] {
		number = number<<8 | uint64(c)
	}
	return number >> (loaded - used) & (1<<count - 1), nil
}

// A bzip2Shifter reads the input from any bit on, as whole bytes.
type bzip2Shifter struct {
	input    *bzip2Input
	position int64
}

func (s *bzip2Shifter) Read(p []byte) (int, error) {
	hasWholeByte := s.input.has(s.position + 8)
	if s.position >= s.input.end() {
		return 0, io.EOF // input.err has the cause
	}
	data, shift := s.input.from(s.position), s.position%8
	if !hasWholeByte {
		// A block may end just before a cut, so the last bits are filled up with zeros.
		data = []byte{data[0], 0}
	}
	n := copyShifted(p, data, shift)
	s.position += 8 * int64(n)
	return n, nil
}

// copyShifted copies the whole bytes that follow the first shift bits of src.
func copyShifted(dst, src []byte, shift int64) int {
	if shift == 0 {
		return copy(dst, src)
	}
	n := min(len(dst), len(src)-1)
	for i := range n {
		dst[i] = src[i]<<shift | src[i+1]>>(8-shift)
	}
	return n
}
