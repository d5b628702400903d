//go:build !purego

package simd

const (
	vectorName = "neon"
	hasVector  = true // every arm64 has it
)
