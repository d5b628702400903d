package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// TempDir is t.TempDir that also works under Wine.
func TempDir(t testing.TB) string {
	folder := t.TempDir()
	t.Cleanup(func() { RemoveOnWindows(filepath.Dir(folder)) })
	return folder
}

// RemoveOnWindows comes before an os.RemoveAll, which needs a call that Wine 8 lacks. That names whatever is left.
func RemoveOnWindows(folder string) {
	if runtime.GOOS != "windows" {
		return
	}
	var paths []string
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		paths = append(paths, path)
		return nil
	})
	for _, path := range slices.Backward(paths) {
		_ = os.Remove(path)
	}
}
