package gitignore

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// On these systems a name on disk may differ from that in the index in case or in Unicode form.
const spellingsVary = runtime.GOOS == "darwin" || runtime.GOOS == "windows"

// trackedPaths are the paths of an index, sorted.
type trackedPaths []string

func newTrackedPaths(paths []string) trackedPaths {
	for i, path := range paths {
		paths[i] = canonical(path)
	}
	slices.Sort(paths)
	return paths
}

func canonical(path string) string {
	if spellingsVary {
		return strings.ToLower(norm.NFC.String(path))
	}
	return path
}

// lists reports whether the index has the path or something below it.
func (t trackedPaths) lists(path string) bool {
	path = canonical(path)
	if _, isListed := slices.BinarySearch(t, path); isListed {
		return true
	}
	folder := path + "/"
	at, _ := slices.BinarySearch(t, folder)
	return at < len(t) && strings.HasPrefix(t[at], folder)
}

// isInOpaqueFolder reports whether the path is in a submodule or a sparse folder, whose files the index does not list.
func (t trackedPaths) isInOpaqueFolder(path string) bool {
	path = canonical(path)
	at, _ := slices.BinarySearch(t, path)
	return at > 0 && strings.HasSuffix(t[at-1], "/") && strings.HasPrefix(path, t[at-1])
}
