//go:build !unix

package diskfile

import (
	"context"
	"errors"
	"os"
)

// Windows cannot truncate a mapped file, so a mapping would make log rotation fail.
func mapFile(*os.File, int64) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmapFile([]byte) {}

func dropPages([]byte) {}

// OpenFIFO opens a named pipe.
func OpenFIFO(_ context.Context, path string) (*os.File, error) { return os.Open(path) }

// readOnce fills p, or less, from the start of a file.
func readOnce(path string, p []byte) (int, error) {
	f, err := Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close() //nolint:errcheck // nothing was written
	return f.Read(p)
}
