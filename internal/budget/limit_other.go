//go:build !linux && !darwin

package budget

import "math"

func processLimit() uint64 { return math.MaxUint64 }
