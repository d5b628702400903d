package gitignore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/domscan/domscan/internal/input/readerr"
)

// Files are read whole, so their sizes have limits, far above those of real ones.
const (
	maxTextSize  = 4 << 20
	maxIndexSize = 1 << 30
)

var errNotRegular = errors.New("it is not a regular file")

// A Fault is a file of git's that could not be used. Nothing that it has a say in is ignored.
type Fault struct {
	Path string
	Err  error
}

func newFault(path string, cause error, consequence string) Fault {
	return Fault{Path: path, Err: fmt.Errorf("%w, so %s", readerr.WithoutPath(cause), consequence)}
}

// readFile reads only a regular file, since a pipe or a device may never end.
func readFile(path string, maxSize int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > maxSize:
		return nil, fmt.Errorf("it is larger than %d MiB", maxSize>>20)
	}
	return os.ReadFile(path)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
