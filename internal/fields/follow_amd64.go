//go:build !purego

package fields

import "github.com/domscan/domscan/internal/simd"

func bestFollowFunc() followFunc {
	if simd.Enabled() {
		return followAVX2
	}
	return followSteps
}

//go:noescape
func followAVX2(steps []step, text []byte, size int, filled *[mostHoles]filledHole) (last, count, end int)
