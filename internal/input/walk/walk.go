// Package walk turns the paths that a user names into the files to read, in order.
package walk

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/input/gitignore"
	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	stdinPath = "-"
	gitFolder = ".git"
)

// A Filter says which files are left out.
type Filter struct {
	Globs     Globs         // apply only to what is found in a folder
	Skip      []fs.FileInfo // regular files that are never read, even if they are named
	Follow    bool          // the links in a folder
	GitIgnore bool          // leave out what git ignores in a folder
	// ExcludesNamed lets the globs that exclude apply to the files that are named too.
	ExcludesNamed bool
}

// A File is something to read, or a path that could not be looked at.
type File struct {
	Path string
	Info fs.FileInfo // nil for standard input, and if Err is set
	Err  error
}

// IsStdin reports whether the file is standard input, whose path is "-".
func (f File) IsStdin() bool { return f.Path == stdinPath }

// Files yields the paths in the given order, with each folder replaced by the regular
// files below it in natural order. A link or a special file in a folder comes with a readerr.PassedOver.
// Paths have forward slashes on every system, so that rows and baselines are the same.
func Files(paths []string, filter Filter) iter.Seq[File] {
	return func(yield func(File) bool) {
		w := walker{filter: filter, yield: yield}
		if filter.GitIgnore {
			w.git = new(gitignore.Reader)
		}
		for _, path := range paths {
			if !w.visitNamed(filepath.ToSlash(path)) {
				return
			}
		}
	}
}

// UnknownSize is the TotalSize of inputs among which is a pipe or the like.
const UnknownSize = -1

// TotalSize returns how many bytes the Files hold. It stops counting when ctx is done.
func TotalSize(ctx context.Context, paths []string, filter Filter) int64 {
	var total int64
	for file := range Files(paths, filter) {
		if file.IsStdin() {
			file.Info, file.Err = os.Stdin.Stat()
		}
		if file.Err == nil {
			if !file.Info.Mode().IsRegular() {
				return UnknownSize
			}
			total += file.Info.Size()
		}
		if ctx.Err() != nil {
			break
		}
	}
	return total
}

// A walker's methods report whether to go on.
type walker struct {
	filter Filter
	yield  func(File) bool
	above  []fs.FileInfo // the folders that it is in, if links are followed

	git      *gitignore.Reader // nil without Filter.GitIgnore
	ignoring *gitignore.Folder // the rules of the folder that it is in
}

func (w walker) visitNamed(path string) bool {
	if path == stdinPath {
		return w.yield(File{Path: path})
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return w.inNamed(path).visitFolder(path, "")
	}
	if err == nil && w.filter.ExcludesNamed && w.filter.Globs.excludes(path) {
		return w.yield(File{Path: path, Err: readerr.ErrExcluded})
	}
	return w.visitFile(File{Path: path, Info: info, Err: err})
}

// visitFolder takes the folder's path twice: as it is printed, and relative to the named folder.
func (w walker) visitFolder(path, relative string) bool {
	if w.filter.Follow {
		info, _ := os.Stat(path) // reading it will name a fault
		if isLoop := slices.ContainsFunc(w.above, func(above fs.FileInfo) bool { return os.SameFile(above, info) }); isLoop {
			return true
		}
		w.above = append(w.above, info) // w is a copy, so this ends with the call
	}
	entries, err := os.ReadDir(path)
	if err != nil && !w.yield(File{Path: path, Err: err}) {
		return false
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return compareNatural(a.Name(), b.Name()) })
	if isDrive := path == filepath.VolumeName(path) && strings.HasSuffix(path, ":"); !isDrive && !strings.HasSuffix(path, "/") {
		path += "/" // not filepath.Join: the path stays as it was given
	}
	for _, entry := range entries {
		if !w.visitEntry(entry, path+entry.Name(), relative+entry.Name()) {
			return false
		}
	}
	return true
}

func (w walker) visitEntry(entry fs.DirEntry, path, relative string) bool {
	// Not entry.Info: on Windows that has an open log's old size, and may lack the file's identity.
	kind, stat := entry.Type(), func() (fs.FileInfo, error) { return os.Lstat(path) }
	isLink := kind&fs.ModeSymlink != 0
	if isLink {
		target, err := os.Stat(path)
		stat = func() (fs.FileInfo, error) { return target, err }
		kind = 0 // a broken link is a file that cannot be read
		if err == nil {
			kind = target.Mode().Type()
		}
	}
	if entry.Name() == gitFolder || !w.filter.Globs.admit(relative, path, kind.IsDir()) {
		return true
	}
	isIgnored := w.gitIgnores(entry)
	if !w.yieldGitFaults() {
		return false
	}
	switch {
	case isIgnored:
		return true
	case isLink && !w.filter.Follow:
		return w.yield(File{Path: path, Err: readerr.ErrLink})
	case kind.IsDir():
		return w.inEntry(entry, path).visitFolder(path, relative+"/")
	case !kind.IsRegular():
		return w.yield(File{Path: path, Err: readerr.ErrSpecialFile})
	}
	info, err := stat()
	return w.visitFile(File{Path: path, Info: info, Err: err})
}

func (w walker) visitFile(file File) bool {
	if file.Err == nil && w.filter.skips(file.Info) {
		return true
	}
	return w.yield(file)
}

func (f Filter) skips(info fs.FileInfo) bool {
	isSame := func(skipped fs.FileInfo) bool { return os.SameFile(skipped, info) }
	return info.Mode().IsRegular() && slices.ContainsFunc(f.Skip, isSame)
}

// AdmitsChanged reports whether a file that a diff names would be read, if the working folder were.
func (f Filter) AdmitsChanged(name string) bool {
	if len(f.Globs) > 0 && (f.Globs.excludes(name) || !f.Globs.admit(name, name, false)) {
		return false
	}
	if !slices.ContainsFunc(f.Skip, func(skipped fs.FileInfo) bool { return strings.HasSuffix(name, skipped.Name()) }) {
		return true
	}
	info, err := os.Stat(name)
	return err != nil || !f.skips(info)
}
