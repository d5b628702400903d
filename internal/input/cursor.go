package input

import (
	"bufio"
	"errors"
	"io"
)

// A fileCursor reads the layer of a regular file, for a codec or a cutter that takes
// some of the bytes from the file directly. It is a codec.File and a chunk.Cursor.
type fileCursor struct {
	layer *layer
	br    *bufio.Reader // of layer
}

func (c fileCursor) Read(p []byte) (int, error) { return c.br.Read(p) }

func (c fileCursor) Position() int64 { return c.layer.position(c.br) }

// MoveTo counts what it passes over as read.
func (c fileCursor) MoveTo(offset int64) {
	l := c.layer
	l.unit.countStored(offset - l.count)
	l.count = offset
	l.reader = l.file.NewReader(offset)
	if errors.Is(l.end, io.EOF) {
		l.end = nil
	}
	c.br.Reset(l)
}

func (c fileCursor) Size() int64 { return c.layer.file.Size() }

func (c fileCursor) ReadAt(p []byte, offset int64) (int, error) {
	return c.layer.file.ReadAt(p, offset)
}

func (c fileCursor) NewReader(offset int64) io.Reader { return c.layer.file.NewReader(offset) }
