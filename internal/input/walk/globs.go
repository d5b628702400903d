package walk

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs choose among the files met in a folder. One that starts with "!" excludes, one
// that ends with "/" is for folders only, and the last one that matches decides.
type Globs []string

// Check returns an error for a malformed glob.
func (globs Globs) Check() error {
	for _, glob := range globs {
		pattern := patternOf(glob)
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a glob; write one such as '*.log' or '!vendor'", glob)
		}
	}
	return nil
}

// admit takes a path twice: relative to the named folder, and as it is printed.
func (globs Globs) admit(relative, printed string, isFolder bool) bool {
	if glob := globs.lastMatch(relative, printed, isFolder); glob != "" {
		return !isExclusion(glob)
	}
	// A folder that nothing matches may still hold files that are included.
	return isFolder || !slices.ContainsFunc(globs, func(glob string) bool { return !isExclusion(glob) })
}

func patternOf(glob string) string { return strings.TrimPrefix(glob, "!") }

func isExclusion(glob string) bool { return strings.HasPrefix(glob, "!") }

// lastMatch returns "" if no glob matches.
func (globs Globs) lastMatch(relative, printed string, isFolder bool) string {
	for _, glob := range slices.Backward(globs) {
		pattern, foldersOnly := strings.CutSuffix(patternOf(glob), "/")
		if applies := isFolder || !foldersOnly; applies && matches(pattern, relative, printed) {
			return glob
		}
	}
	return ""
}

// excludes reports whether a glob excludes a file, or a folder on the way to it from the working one.
func (globs Globs) excludes(file string) bool {
	file = path.Clean(file)
	isBelow := filepath.IsLocal(file)
	for name := file; name != "." && (isBelow || name == file); name = path.Dir(name) {
		if isExclusion(globs.lastMatch(name, name, name != file)) {
			return true
		}
	}
	return false
}

// Matches holds a glob against a file's path or a member's name.
func Matches(glob, name string) bool {
	return matches(filepath.ToSlash(glob), filepath.ToSlash(name), name)
}

// matches holds a pattern without a slash against the base name, and one with a slash against both paths.
func matches(pattern, relative, printed string) bool {
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(relative))
	}
	pattern = path.Clean(pattern)
	return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "/"), relative) ||
		doublestar.MatchUnvalidated(pattern, path.Clean(filepath.ToSlash(printed)))
}
