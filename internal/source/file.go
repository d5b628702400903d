package source

import (
	"errors"
	"io"
	"os"
)

// smallFile is read in one go, so it cannot change halfway.
const smallFile = readAhead

const (
	errShrank    = clearError("the file was truncated during the scan")
	errRewritten = clearError("the file was truncated and written again during the scan")
)

// A file is a regular file that may be truncated, rotated or added to while it is
// read. Offsets count from where it stood when it was opened.
type file struct {
	handle     *os.File
	base, size int64
	// A file that is truncated and grows again has the wrong bytes at both ends.
	ends [2][64]byte
}

// watch returns nil for anything but a regular file with a size; /proc files have none.
func watch(handle *os.File) (*file, error) {
	info, err := handle.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	base, err := handle.Seek(0, io.SeekCurrent)
	if err != nil || base >= info.Size() {
		return nil, nil //nolint:nilerr // what cannot seek can be streamed
	}
	f := &file{handle: handle, base: base, size: info.Size() - base}
	if f.size > smallFile {
		f.ends = [2][64]byte{f.sample(0), f.sample(f.size - 64)}
	}
	return f, nil
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) { return f.handle.ReadAt(p, f.base+offset) }

func (f *file) sample(offset int64) (data [64]byte) {
	_, _ = f.ReadAt(data[:], offset) // a failure shows as a difference
	return data
}

// intact returns how many bytes are still as they were, and if not all, why.
func (f *file) intact() (int64, error) {
	info, err := f.handle.Stat()
	if err != nil {
		return 0, err
	}
	size := max(info.Size()-f.base, 0)
	switch {
	case f.size > smallFile && (size >= 64 && f.sample(0) != f.ends[0] || size >= f.size && f.sample(f.size-64) != f.ends[1]):
		return 0, errRewritten
	case size < f.size:
		return size, errShrank
	}
	return size, nil
}

// A fileReader reads on to the file's end, wherever that is by then.
type fileReader struct {
	file   *file
	offset int64
}

func (r *fileReader) Read(p []byte) (int, error) {
	n, err := r.file.ReadAt(p, r.offset)
	if r.file.size > smallFile || errors.Is(err, io.EOF) && r.offset+int64(n) < r.file.size {
		if _, damage := r.file.intact(); errors.Is(damage, errRewritten) {
			return 0, damage
		} else if damage != nil && err != nil {
			err = damage
		}
	}
	r.offset += int64(n)
	return n, err
}

// seek moves a file's layer, and counts what it passes over as read.
func (l *layer) seek(offset int64) {
	l.countStored(offset - l.count)
	l.reader, l.count = &fileReader{l.file, offset}, offset
	if errors.Is(l.end, io.EOF) {
		l.end = nil
	}
}
