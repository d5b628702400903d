package testkit

import (
	"bufio"
	"bytes"
	"io"
)

// A MemoryFile is a file that a decoder may read on several cores.
type MemoryFile struct {
	*bytes.Reader
	Buffered *bufio.Reader // reads it in order
	Skipped  int64         // how much of it Buffered was spared
}

// NewMemoryFile returns one that holds data.
func NewMemoryFile(data []byte) *MemoryFile {
	r := bytes.NewReader(data)
	return &MemoryFile{Reader: r, Buffered: bufio.NewReaderSize(r, 64<<10)}
}

// NewReader returns an independent reader from offset on.
func (f *MemoryFile) NewReader(offset int64) io.Reader {
	return io.NewSectionReader(f, offset, f.Size()-offset)
}

// Position returns the offset of Buffered's next byte.
func (f *MemoryFile) Position() int64 { return f.Size() - int64(f.Len()+f.Buffered.Buffered()) }

// MoveTo makes Buffered go on from offset.
func (f *MemoryFile) MoveTo(offset int64) {
	f.Skipped += offset - f.Position()
	_, _ = f.Seek(offset, io.SeekStart) // fails only for a negative offset
	f.Buffered.Reset(f.Reader)
}
