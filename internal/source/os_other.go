//go:build !unix

package source

import (
	"errors"
	"os"
)

// Windows cannot truncate a mapped file, so a mapping would make log rotation fail.
func mapFile(*os.File, int64) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmapFile([]byte) {}

func dropPages([]byte) {}

func (*input) openFIFO(name string) (*os.File, error) { return os.Open(name) }
