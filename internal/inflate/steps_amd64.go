//go:build !purego

package inflate

import "github.com/domscan/domscan/internal/simd"

var avx2Kernels = kernels{decode: decodeAVX2, record: recordAVX2, replay: replayAVX2}

func bestKernels() *kernels {
	if simd.Enabled() {
		return &avx2Kernels
	}
	return &portableKernels
}

//go:noescape
func decodeAVX2(t *tables, in *bitReader, out *output[uint8])

//go:noescape
func recordAVX2(t *tables, in *bitReader, out *output[uint16])

//go:noescape
func replayAVX2(tokens []token, text []byte, at int) int
