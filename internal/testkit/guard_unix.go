//go:build unix

package testkit

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// GuardedPages returns size bytes, a whole number of pages, between two pages that fault when they are touched.
func GuardedPages(t *testing.T, size int) []byte {
	guard := os.Getpagesize()
	all, err := unix.Mmap(-1, 0, guard+size+guard, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	Must(t, err)
	t.Cleanup(func() { _ = unix.Munmap(all) })
	pages := all[guard : guard+size : guard+size]
	Must(t, unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE))
	return pages
}
