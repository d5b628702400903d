package gitignore

import (
	"path/filepath"
	"strings"
)

// physicalPath returns the absolute path without links, whose parents are those that git sees.
func physicalPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path) // first, since filepath.Abs would cancel "link/.."
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	if first, _, _ := strings.Cut(filepath.ToSlash(path), "/"); first == ".." {
		working, err := physicalPath(".") // os.Getwd may lead through a link
		return filepath.Join(working, path), err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
