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

func bestWalkFunc() walkFunc {
	if simd.Enabled() {
		return walkAVX2
	}
	return walkLegs
}

//go:noescape
func walkAVX2(legs []leg, text []byte, size int, runs *[mostLegs]run) (end int)
