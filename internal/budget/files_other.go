//go:build !unix

package budget

import "math"

// OpenFiles returns how many inputs a scan may have open at once.
func OpenFiles() int { return math.MaxInt32 }
