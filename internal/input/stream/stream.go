// Package stream holds the general-purpose readers that inputs are built from.
package stream

import (
	"bufio"
	"io"
	"sync"
)

// BufferSize is how much is asked of a file or a pipe at a time.
const BufferSize = 128 << 10

var bufferedReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, BufferSize) }}

// Buffer returns a buffered reader of r from a pool. Pass it to Recycle after use.
func Buffer(r io.Reader) *bufio.Reader {
	br, _ := bufferedReaders.Get().(*bufio.Reader)
	br.Reset(r)
	return br
}

// Recycle gives back a reader that Buffer returned.
func Recycle(br *bufio.Reader) {
	br.Reset(nil)
	bufferedReaders.Put(br)
}

// SkipZeros passes over zero bytes. It returns nil if another byte follows them.
func SkipZeros(br *bufio.Reader) error {
	for {
		c, err := br.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			return br.UnreadByte()
		}
	}
}

// Drain reads r to its end.
func Drain(r io.Reader) error {
	_, err := io.Copy(io.Discard, r)
	return err
}

// A Counter counts the bytes that are read through it.
type Counter struct {
	Reader io.Reader
	Count  int64
}

func (c *Counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.Count += int64(n)
	return n, err
}
