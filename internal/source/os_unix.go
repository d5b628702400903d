//go:build unix

package source

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int64) (data []byte, err error) {
	if int64(int(size)) != size {
		return nil, errors.ErrUnsupported
	}
	return unix.Mmap(int(f.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_SHARED)
}

func unmapFile(data []byte) { _ = unix.Munmap(data) } // fails only for a bad address

func dropPages(data []byte) { _ = unix.Madvise(data, unix.MADV_DONTNEED) } // only a hint

// openFIFO is os.Open, which waits for a writer, but a cancelled scan plays the writer.
func (in *input) openFIFO(name string) (*os.File, error) {
	opened, done := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(in.ctx, func() {
		defer close(done)
		if w, err := os.OpenFile(name, os.O_RDWR|unix.O_NONBLOCK, 0); err == nil {
			<-opened
			_ = w.Close() // nothing was written
		}
	})
	f, err := os.Open(name)
	if close(opened); !stop() {
		<-done
	}
	return f, err
}
