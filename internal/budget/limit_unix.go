//go:build linux || darwin

package budget

import (
	"math"

	"golang.org/x/sys/unix"
)

// processLimit returns the lower of "ulimit -v" and "ulimit -d".
func processLimit() uint64 {
	limit := uint64(math.MaxUint64)
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var r unix.Rlimit
		if unix.Getrlimit(resource, &r) == nil {
			limit = min(limit, r.Cur)
		}
	}
	return limit
}
