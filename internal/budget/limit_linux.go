package budget

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	// heapArena is how much address space the Go heap takes at a time. It starts at a
	// random place in its first arena, so that and the last one may be all but unused.
	heapArena = 64 << 20
	// heapStep is how much of an arena it makes writable at a time.
	heapStep = 4 << 20
	// leastLimit is tried however little a ulimit leaves, since a small scan may well fit.
	leastLimit = 1 << 20
)

// processLimit returns what "ulimit -v" and "ulimit -d" leave for a scan. They also count
// what the runtime sets aside and never uses, which for the first is 0.7 to 1.2 GB.
var processLimit = sync.OnceValue(func() limit {
	addresses, data := softLimit(unix.RLIMIT_AS), softLimit(unix.RLIMIT_DATA)
	if min(addresses, data) == math.MaxInt64 {
		return noLimit
	}
	maps, _ := os.ReadFile("/proc/self/maps") // without it, nothing is known to be taken
	taken := takenOutsideHeap(string(maps), uint64(reflect.ValueOf(&maps).Pointer()))
	return lower(
		limit{usableAddresses(addresses - taken.all), "ulimit -v"},
		limit{max(usablePart(data-taken.writable-2*heapStep), leastLimit), "ulimit -d"})
})

// usableAddresses returns the limit where free bytes of address space are left for the heap and the keys.
func usableAddresses(free int64) int64 {
	spare := free - 2*heapArena
	if canHaveWholeArena := spare >= 0; canHaveWholeArena {
		return max(usablePart(spare), heapArena/4)
	}
	return leastLimit
}

// IsAddressSpaceLimited reports whether "ulimit -v" is set.
func IsAddressSpaceLimited() bool { return softLimit(unix.RLIMIT_AS) < math.MaxInt64 }

// An addressSpace is the size of some mappings, and of the writable ones among them.
type addressSpace struct{ all, writable int64 }

// takenOutsideHeap sums up the lines of /proc/self/maps, given an address in the Go heap. It
// leaves the heap out and rounds up, so that each run of a program gets the same answer.
func takenOutsideHeap(maps string, inHeap uint64) addressSpace {
	const heapReach, rounding = 1 << 32, 16 << 20
	var taken addressSpace
	for line := range strings.Lines(maps) {
		var start, end uint64
		var permissions string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &permissions); err != nil {
			continue
		}
		if isHeap := start < inHeap+heapReach && inHeap < end+heapReach; isHeap {
			continue
		}
		taken.all += int64(end - start)
		if strings.HasPrefix(permissions, "rw") {
			taken.writable += int64(end - start)
		}
	}
	roundUp := func(n int64) int64 { return (n + rounding - 1) / rounding * rounding }
	return addressSpace{roundUp(taken.all), roundUp(taken.writable)}
}
