//go:build unix

package simd

import (
	"math/rand/v2"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// guardedPage returns a page between two that fault when they are read.
func guardedPage(t *testing.T) []byte {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	fill(rand.New(rand.NewPCG(2, 2)), page)
	return page
}

func TestScanStaysBetweenGuardPages(t *testing.T) {
	page := guardedPage(t)
	for n := range 300 {
		checkScan(t, page[:n], n)
		checkScan(t, page[len(page)-n:], n)
	}
}

func TestNamesStaysBetweenGuardPages(t *testing.T) {
	page := guardedPage(t)
	checkNames(t, (*[NameWindow]byte)(page))
	checkNames(t, (*[NameWindow]byte)(page[len(page)-NameWindow:]))
}
