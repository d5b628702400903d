// Package diskfile reads files that may be truncated, rotated or added to meanwhile.
package diskfile

import (
	"errors"
	"io"
	"os"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// SmallSize is the most that is read in one go, so such a file cannot change halfway.
const SmallSize = stream.BufferSize

// The ways in which a file loses bytes that it had when it was opened.
const (
	ErrTruncated = readerr.Message("the file was truncated during the scan")
	ErrRewritten = readerr.Message("the file was truncated and written again during the scan")
)

const sampleSize = 64

type sample [sampleSize]byte

// A File is a regular file. Offsets count from where its handle stood when Watch was called.
type File struct {
	handle *os.File
	base   int64
	size   int64
	// A file that is truncated and grows again shows it only by other bytes at its ends.
	firstBytes, lastBytes sample
}

// Watch notes the state of a file, so that a change can be told later. It returns nil
// for what can only be streamed: anything but a regular file with a size, which those
// in /proc lack.
func Watch(handle *os.File) (*File, error) {
	info, err := handle.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	base, err := handle.Seek(0, io.SeekCurrent)
	if err != nil || base >= info.Size() {
		return nil, nil //nolint:nilerr // what cannot seek can be streamed
	}
	f := &File{handle: handle, base: base, size: info.Size() - base}
	if !f.isSmall() {
		f.firstBytes = f.sampleAt(0)
		f.lastBytes = f.sampleAt(f.size - sampleSize)
	}
	return f, nil
}

// ReadWhole reads a regular file into the start of p, which must be longer than the file.
// It reports false if anything fails, or if the file no longer has the given size.
func ReadWhole(path string, size int, p []byte) bool {
	n, err := readOnce(path, p[:size+1])
	return err == nil && n == size
}

// Size returns the size that the file had when Watch was called.
func (f *File) Size() int64 { return f.size }

// ReadAt reads without checking whether the file has changed.
func (f *File) ReadAt(p []byte, offset int64) (int, error) { return f.handle.ReadAt(p, f.base+offset) }

// Intact returns how many bytes can still be trusted, and if some were lost, why.
func (f *File) Intact() (int64, error) {
	info, err := f.handle.Stat()
	if err != nil {
		return 0, err
	}
	sizeNow := max(info.Size()-f.base, 0)
	switch {
	case f.wasRewritten(sizeNow):
		return 0, ErrRewritten
	case sizeNow < f.size:
		return sizeNow, ErrTruncated
	}
	return sizeNow, nil
}

func (f *File) isSmall() bool { return f.size <= SmallSize }

func (f *File) wasRewritten(sizeNow int64) bool {
	if f.isSmall() {
		return false
	}
	if sizeNow >= sampleSize && f.sampleAt(0) != f.firstBytes {
		return true
	}
	return sizeNow >= f.size && f.sampleAt(f.size-sampleSize) != f.lastBytes
}

func (f *File) sampleAt(offset int64) sample {
	var data sample
	_, _ = f.ReadAt(data[:], offset) // a failure shows as a difference
	return data
}

// NewReader returns a reader from offset to the file's end, wherever that is by then.
// It fails with ErrTruncated or ErrRewritten if the file loses bytes.
func (f *File) NewReader(offset int64) io.Reader { return &reader{file: f, offset: offset} }

type reader struct {
	file   *File
	offset int64
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.file.ReadAt(p, r.offset)
	endedEarly := errors.Is(err, io.EOF) && r.offset+int64(n) < r.file.size
	if endedEarly || !r.file.isSmall() {
		_, damage := r.file.Intact()
		if errors.Is(damage, ErrRewritten) {
			return 0, damage
		}
		if damage != nil && err != nil { // what is left of a truncated file is read first
			err = damage
		}
	}
	r.offset += int64(n)
	return n, err
}
