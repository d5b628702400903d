package office

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// A spool holds bytes to be read again. Beyond mostInMemory, it holds them in a temporary file.
type spool struct {
	tail []byte // what is not in file
	file *os.File
	size int64
	err  error // the first
}

const mostInMemory = 8 << 20

func (s *spool) write(data []byte) {
	s.tail = append(s.tail, data...)
	s.size += int64(len(data))
	if len(s.tail) < mostInMemory {
		return
	}
	var err error
	if s.file == nil && s.err == nil {
		if s.file, err = os.CreateTemp("", "domscan-*"); err == nil {
			_ = os.Remove(s.file.Name()) // so that not even a signal leaves it behind; Windows refuses until it is closed
		}
	}
	if s.file != nil {
		_, err = s.file.Write(s.tail)
	}
	if err != nil {
		s.err = cmp.Or(s.err, fmt.Errorf("a large document needs a temporary file: %w", err))
	}
	s.tail = s.tail[:0]
}

// Write makes it an io.Writer. Its error stays in s.err.
func (s *spool) Write(data []byte) (int, error) {
	s.write(data)
	return len(data), nil
}

// ReadAt is only for bytes that were written.
func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	inFile := s.size - int64(len(s.tail))
	if offset < inFile {
		n, err = s.file.ReadAt(p[:min(int64(len(p)), inFile-offset)], offset)
	}
	if err == nil && n < len(p) {
		n += copy(p[n:], s.tail[offset+int64(n)-inFile:])
	}
	return n, err
}

func (s *spool) section(start, end int64) io.Reader { return io.NewSectionReader(s, start, end-start) }

func (s *spool) reset() {
	if s.file != nil {
		_ = s.file.Close() // nothing of it is kept
		_ = os.Remove(s.file.Name())
	}
	*s = spool{tail: s.tail[:0]}
}
