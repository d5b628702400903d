//go:build unix

package simd

import (
	"math/rand/v2"
	"os"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

// guardedPage returns a page between two that fault when they are read.
func guardedPage(t *testing.T) []byte {
	page := kit.GuardedPages(t, os.Getpagesize())
	fill(rand.New(rand.NewPCG(2, 2)), page)
	return page
}

func TestScanStaysBetweenGuardPages(t *testing.T) {
	page := guardedPage(t)
	for n := range 300 {
		checkScan(t, page[:n], n)
		checkScan(t, page[len(page)-n:], n)
		checkWide(t, page[:n])
		checkWide(t, page[len(page)-n:])
		checkShapes(t, page[:n&^(Stride-1)+Stride])
		checkShapes(t, page[len(page)-n&^(Stride-1)-Stride:])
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
		checkMemo(t, page[:n])
		checkMemo(t, page[len(page)-n:])
		checkAnchors(t, page[len(page)-n:], 0, n)
		checkAnchors(t, page[len(page)-400:], n/2, n)
	}
}
