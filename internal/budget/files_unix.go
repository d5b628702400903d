//go:build unix

package budget

import (
	"math"

	"golang.org/x/sys/unix"
)

// OpenFiles returns how many inputs a scan may have open at once under "ulimit -n". It is at least 2.
func OpenFiles() int {
	// These are the standard streams, the runtime's own files, the outputs and the folder being
	// listed. Half of the rest is left too, for what the program has inherited or opened.
	const alwaysOpen = 12
	return int(min(max((softLimit(unix.RLIMIT_NOFILE)-alwaysOpen)/2, 2), math.MaxInt32))
}

// softLimit returns math.MaxInt64 if there is none.
func softLimit(resource int) int64 {
	var r unix.Rlimit
	if unix.Getrlimit(resource, &r) != nil {
		return math.MaxInt64
	}
	return int64(min(r.Cur, math.MaxInt64))
}
