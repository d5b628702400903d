package source

import (
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// stdinName is the name of standard input in the table.
const stdinName = "(stdin)"

// Paths returns the units of the files and folders, in source order. "-" is standard input.
func (s *Source) Paths(paths []string) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		s.walk(paths, func(name string, info fs.FileInfo, err error) bool {
			switch {
			case err != nil:
				return yield(func(sink Sink) { s.newInput(sink).fail(name, err) })
			case name == "-":
				return yield(func(sink Sink) { s.newInput(sink).readFile(stdinName, os.Stdin) })
			case s.Jobs > 1 && info.Mode().IsRegular() && info.Size() >= smallFile:
				if more, isZip := s.zipUnits(name, yield); isZip {
					return more
				}
			}
			return yield(func(sink Sink) { s.newInput(sink).readPath(name, info) })
		})
	}
}

// Reader returns the unit that reads r.
func (s *Source) Reader(name string, r io.Reader) iter.Seq[Unit] {
	return slices.Values([]Unit{func(sink Sink) {
		if f, ok := r.(*os.File); ok {
			s.newInput(sink).readFile(name, f)
		} else {
			s.newInput(sink).readStream(name, r)
		}
	}})
}

// Size returns how many bytes the paths hold, or -1 if one is a pipe or the like.
func (s *Source) Size(paths []string) (total int64) {
	s.walk(paths, func(name string, info fs.FileInfo, err error) bool {
		if name == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil {
			if total += info.Size(); !info.Mode().IsRegular() {
				total = -1
			}
		}
		return total >= 0 && s.ctx.Err() == nil
	})
	return total
}

type visitor func(name string, info fs.FileInfo, err error) (more bool)

func (s *Source) walk(paths []string, visit visitor) {
	for _, name := range paths {
		var info fs.FileInfo
		var err error
		if name != "-" {
			info, err = os.Stat(name)
		}
		switch {
		case info != nil && info.IsDir():
			if !s.walkFolder(name, "", visit) {
				return
			}
		case info != nil && s.skips(info):
		case !visit(name, info, err):
			return
		}
	}
}

// walkFolder visits the regular files below dir, which is at below in the folder that was named.
func (s *Source) walkFolder(dir, below string, visit visitor) bool {
	entries, err := os.ReadDir(dir)
	if err != nil && !visit(dir, nil, err) {
		return false
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return compareNatural(a.Name(), b.Name()) })
	if !os.IsPathSeparator(dir[len(dir)-1]) {
		dir += string(filepath.Separator) // not filepath.Join: the path stays as it was given
	}
	for _, entry := range entries {
		name, relative := dir+entry.Name(), below+entry.Name()
		switch {
		case entry.Name() == ".git" || !s.Globs.admit(relative, name, entry.IsDir()):
		case entry.IsDir():
			if !s.walkFolder(name, relative+"/", visit) {
				return false
			}
		case entry.Type().IsRegular():
			if info, err := entry.Info(); (err != nil || !s.skips(info)) && !visit(name, info, err) {
				return false
			}
		}
	}
	return true
}

func (s *Source) skips(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && slices.ContainsFunc(s.Skip, func(own fs.FileInfo) bool { return os.SameFile(own, info) })
}

// compareNatural orders runs of digits by their value, and all else by byte.
func compareNatural(a, b string) int {
	const digits = "0123456789"
	for x, y := a, b; x != "" && y != ""; {
		restX, restY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		if len(restX) == len(x) || len(restY) == len(y) {
			if x[0] != y[0] {
				return int(x[0]) - int(y[0])
			}
			restX, restY = x[1:], y[1:]
		} else {
			numberX, numberY := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
			if len(numberX) != len(numberY) {
				return len(numberX) - len(numberY)
			}
			if order := strings.Compare(numberX, numberY); order != 0 {
				return order
			}
		}
		if x, y = restX, restY; (x == "") != (y == "") {
			return len(x) - len(y)
		}
	}
	return strings.Compare(a, b)
}

// Globs choose among the files met in a folder. The last one that matches decides.
type Globs []string

// Check returns an error for a malformed glob.
func (globs Globs) Check() error {
	for _, glob := range globs {
		if pattern := strings.TrimPrefix(glob, "!"); pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a glob; write one such as '*.log' or '!vendor'", glob)
		}
	}
	return nil
}

// admit matches a glob without a slash against the base name, and one with a slash
// against the path below the named folder and the path as it is printed.
func (globs Globs) admit(relative, printed string, isDir bool) bool {
	admitted := true
	for _, glob := range slices.Backward(globs) {
		pattern, excludes := strings.CutPrefix(glob, "!")
		admitted = admitted && (excludes || isDir)
		pattern, dirsOnly := strings.CutSuffix(pattern, "/")
		matches := doublestar.MatchUnvalidated(pattern, path.Base(relative))
		if strings.Contains(pattern, "/") {
			matches = doublestar.MatchUnvalidated(strings.TrimPrefix(path.Clean(pattern), "/"), relative) ||
				doublestar.MatchUnvalidated(path.Clean(pattern), path.Clean(filepath.ToSlash(printed)))
		}
		if matches && (isDir || !dirsOnly) {
			return !excludes
		}
	}
	return admitted
}
