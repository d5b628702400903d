// Package simd holds the vector kernels and their portable twins. Kernels only
// say where to look; every decision about the text is made elsewhere.
package simd

import "os"

// Enabled reports whether this CPU has a vector path and DOMSCAN_SIMD allows it.
func Enabled() bool { return hasVector && os.Getenv("DOMSCAN_SIMD") != "off" }

// Path names the kernels in use: "avx2", "neon" or "portable".
func Path() string {
	if Enabled() {
		return vectorName
	}
	return "portable"
}
