//go:build unix

package diskfile

import (
	"context"
	"errors"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int64) ([]byte, error) {
	if size > math.MaxInt {
		return nil, errors.ErrUnsupported
	}
	return unix.Mmap(int(f.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_SHARED)
}

func unmapFile(data []byte) { _ = unix.Munmap(data) } // fails only for a bad address

func dropPages(data []byte) { _ = unix.Madvise(data, unix.MADV_DONTNEED) } // only a hint

// OpenFIFO opens a named pipe, which waits for a writer. Nothing interrupts that wait,
// so when ctx is done, OpenFIFO becomes the writer itself.
func OpenFIFO(ctx context.Context, path string) (*os.File, error) {
	opened := make(chan struct{})
	writerClosed := make(chan struct{})
	cancelWriter := context.AfterFunc(ctx, func() {
		defer close(writerClosed)
		writer, err := os.OpenFile(path, os.O_RDWR|unix.O_NONBLOCK, 0)
		if err != nil {
			return
		}
		<-opened
		_ = writer.Close() // nothing was written
	})
	f, err := os.Open(path)
	close(opened)
	writerStarted := !cancelWriter()
	if writerStarted {
		<-writerClosed
	}
	return f, err
}

// readOnce fills p, or less, from the start of a file. It makes three system calls, where os.Open alone makes six.
func readOnce(path string, p []byte) (int, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(fd) //nolint:errcheck // nothing was written
	return unix.Pread(fd, p, 0)
}
