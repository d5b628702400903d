//go:build !amd64 || purego

package inflate

func bestKernels() *kernels { return &portableKernels }
