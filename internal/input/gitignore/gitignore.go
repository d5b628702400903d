// Package gitignore tells what git ignores, from the ignore files and the index alone.
// It reads no config and no global excludes, so that the answer depends on the repository's folder alone.
//
// No library does either part as git does. Doublestar expands braces, matches characters where git
// matches bytes, and has no "[:alpha:]". Git-pkgs/gitignore comes close, but differs on escapes, on
// brackets and on the NULs of UTF-16, and reads no index. Go-git is far too heavy for a list of paths.
package gitignore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const ignoreName = ".gitignore"

// A Reader serves one walk, on one goroutine. Its zero value is ready for use.
type Reader struct {
	located map[string]*Folder // by physical path, so that named folders share an index; nil outside a repository
	faults  []Fault
}

// TakeFaults returns the faults met since the last call.
func (r *Reader) TakeFaults() []Fault {
	faults := r.faults
	r.faults = nil
	return faults
}

func (r *Reader) report(fault Fault) { r.faults = append(r.faults, fault) }

// Open returns a folder that is to be read whether it is ignored or not. If it is,
// the ignore files above it do not count, as they would leave nothing of it.
func (r *Reader) Open(path string) *Folder {
	physical, err := physicalPath(path)
	if err != nil {
		r.report(newFault(path, err, "nothing in this folder is ignored"))
		return &Folder{reader: r, isUnplaced: true}
	}
	folder := r.locate(physical)
	switch {
	case folder == nil:
		return &Folder{reader: r, path: physical}
	case folder.isExcluded:
		return &Folder{reader: r, path: physical, names: folder.names, repository: folder.repository}
	}
	return folder
}

// locate returns the folder as a walk from its repository's root would find it, or nil if it is in none.
func (r *Reader) locate(path string) *Folder {
	if folder, isKnown := r.located[path]; isKnown {
		return folder
	}
	var folder *Folder
	if findRepository(path) != nil {
		folder = &Folder{reader: r, path: path}
	} else if parentPath := filepath.Dir(path); parentPath != path {
		if parent := r.locate(parentPath); parent != nil {
			folder = parent.Enter(filepath.Base(path))
		}
	}
	if r.located == nil {
		r.located = map[string]*Folder{}
	}
	r.located[path] = folder
	return folder
}

// A Folder knows which of its entries are ignored.
type Folder struct {
	reader     *Reader
	path       string      // physical
	names      []string    // the path from the root on
	repository *repository // nil if it is in none
	patterns   *patternList
	isExcluded bool // it or a folder above it is, and with it all that is not tracked
	isUnplaced bool // it is not known where it is, nor what is tracked there
	isLoaded   bool
}

// Enter returns a folder in f. It must not be a link.
func (f *Folder) Enter(name string) *Folder {
	if f.isUnplaced {
		return f
	}
	f.load()
	names := slices.Concat(f.names, []string{name})
	return &Folder{
		reader:     f.reader,
		path:       filepath.Join(f.path, name),
		names:      names,
		repository: f.repository,
		patterns:   f.patterns,
		isExcluded: f.excludes(names, true),
	}
}

// Ignores reports whether an entry of f is left out. A link is no folder. An excluded
// folder is not left out if something in it is tracked.
func (f *Folder) Ignores(name string, isFolder bool) bool {
	if f.isUnplaced {
		return false
	}
	f.load()
	names := slices.Concat(f.names, []string{name})
	if !f.excludes(names, isFolder) {
		return false
	}
	return f.repository == nil || !f.repository.mayTrack(strings.Join(names, "/"), f.reader.report)
}

func (f *Folder) excludes(names []string, isFolder bool) bool {
	return f.isExcluded || f.patterns.excludes(names, isFolder)
}

// load waits for the first question, which an empty or unreadable folder never gets.
func (f *Folder) load() {
	if f.isLoaded {
		return
	}
	f.isLoaded = true
	if repository := findRepository(f.path); repository != nil {
		f.becomeRoot(repository)
	}
	if f.isExcluded {
		return
	}
	path := filepath.Join(f.path, ignoreName)
	info, err := os.Lstat(path)
	hasNone := isMissing(err) || err == nil && !info.Mode().IsRegular() // git follows no link here
	if !hasNone {
		f.addPatterns(path)
	}
}

func (f *Folder) becomeRoot(repository *repository) {
	repository.outer = f.repository
	repository.pathInOuter = strings.Join(f.names, "/")
	*f = Folder{reader: f.reader, path: f.path, repository: repository, isLoaded: true}
	if repository.fault == nil {
		f.addPatterns(filepath.Join(repository.commonFolder, "info", "exclude"))
	}
}

func (f *Folder) addPatterns(path string) {
	data, err := readFile(path, maxTextSize)
	switch {
	case isMissing(err):
	case err != nil:
		f.patterns = nil // the file may take back any of them
		f.reader.report(newFault(path, err, "its patterns and those that it overrides are not applied"))
	default:
		f.patterns = &patternList{patterns: parsePatterns(string(data)), depth: len(f.names), outer: f.patterns}
	}
}
