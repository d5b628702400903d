//go:build !race

package dedupe

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/domscan/domscan/internal/budget"
)

// mapBlock is make([]uint64, words), outside the Go heap.
func mapBlock(words int) ([]uint64, error) {
	block, err := unix.Mmap(-1, 0, 8*words, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("the system refused memory for the distinct keys before --max-memory was reached: %w", err)
	}
	budget.NoteMapped(int64(len(block)))
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // only a hint
	return unsafe.Slice((*uint64)(unsafe.Pointer(&block[0])), words), nil
}

func unmapBlock(block []uint64) {
	budget.NoteMapped(-8 * int64(len(block)))
	_ = unix.Munmap(unsafe.Slice((*byte)(unsafe.Pointer(&block[0])), 8*len(block))) // fails only for a bad address
}
