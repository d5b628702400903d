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
		checkClassify(t, page[:n], n)
		checkClassify(t, page[len(page)-n:], n)
	}
}

func TestSetsStayBetweenGuardPages(t *testing.T) {
	page := guardedPage(t)
	for n := range 400 {
		checkSet(t, nameBytes, page[:n:n])
		checkSet(t, nameBytes, page[len(page)-n:])
		checkSieve(t, page[:n], n%20, n-n%7)
		checkSieve(t, page[len(page)-n:], n%20, n-n%7)
		checkAnchors(t, page[len(page)-n:], 0, n)
		checkAnchors(t, page[len(page)-400:], n/2, n)
	}
}
