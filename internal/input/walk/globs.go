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
		pattern := strings.TrimPrefix(glob, "!")
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a glob; write one such as '*.log' or '!vendor'", glob)
		}
	}
	return nil
}

// admit takes a path twice: relative to the named folder, and as it is printed.
func (globs Globs) admit(relative, printed string, isFolder bool) bool {
	hasIncludes := false
	for _, glob := range slices.Backward(globs) {
		pattern, excludes := strings.CutPrefix(glob, "!")
		pattern, foldersOnly := strings.CutSuffix(pattern, "/")
		applies := isFolder || !foldersOnly
		if applies && matches(pattern, relative, printed) {
			return !excludes
		}
		if !excludes {
			hasIncludes = true
		}
	}
	// A folder that nothing matches may still hold files that are included.
	return isFolder || !hasIncludes
}

// Matches holds a glob against a file's path or a member's name.
func Matches(glob, name string) bool { return matches(glob, filepath.ToSlash(name), name) }

// matches holds a pattern without a slash against the base name, and one with a slash against both paths.
func matches(pattern, relative, printed string) bool {
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(relative))
	}
	pattern = path.Clean(pattern)
	return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "/"), relative) ||
		doublestar.MatchUnvalidated(pattern, path.Clean(filepath.ToSlash(printed)))
}
