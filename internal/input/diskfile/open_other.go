//go:build !windows

package diskfile

import "os"

// Open opens a file to read it, and does not keep others from writing, renaming or removing it.
func Open(path string) (*os.File, error) { return os.Open(path) }
