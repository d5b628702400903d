package gitignore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/input/readerr"
)

const (
	gitName          = ".git"
	nothingIsIgnored = "nothing in this repository is ignored"
)

// A repository is what git keeps about one working tree.
type repository struct {
	gitFolder    string // holds the index
	commonFolder string // holds info/exclude, which linked worktrees share
	tracked      trackedPaths
	isIndexRead  bool
	fault        *Fault // why it is not known what is tracked

	// The repository that the walk came from, if any. It still tracks files here if "git init" came later.
	outer       *repository
	pathInOuter string
}

// findRepository returns nil unless folder is the root of a working tree.
func findRepository(folder string) *repository {
	path := filepath.Join(folder, gitName)
	info, err := os.Stat(path)
	if isMissing(err) {
		return nil
	}
	if err != nil {
		return brokenRepository(path, err)
	}
	gitFolder := path
	if !info.IsDir() { // in a linked worktree or a submodule
		gitFolder, err = readPointer(path, "gitdir: ")
		if err != nil {
			return brokenRepository(path, err)
		}
	}
	_, err = os.Lstat(filepath.Join(gitFolder, "HEAD"))
	if isPlainFolder := info.IsDir() && isMissing(err); isPlainFolder {
		return nil
	}
	if err != nil {
		return brokenRepository(path, fmt.Errorf("there is no git repository at %s: %w", gitFolder, readerr.WithoutPath(err)))
	}
	commonPointer := filepath.Join(gitFolder, "commondir")
	commonFolder, err := readPointer(commonPointer, "")
	if isMissing(err) {
		return &repository{gitFolder: gitFolder, commonFolder: gitFolder}
	}
	if err != nil {
		return brokenRepository(commonPointer, err)
	}
	return &repository{gitFolder: gitFolder, commonFolder: commonFolder}
}

func brokenRepository(path string, cause error) *repository {
	return &repository{fault: new(newFault(path, cause, nothingIsIgnored))}
}

// readPointer returns the folder that a file names after the given label.
func readPointer(path, label string) (string, error) {
	data, err := readFile(path, maxTextSize)
	if err != nil {
		return "", err
	}
	target, hasLabel := strings.CutPrefix(strings.TrimRight(string(data), "\r\n"), label)
	if !hasLabel || target == "" {
		return "", errors.New("it does not name a git repository")
	}
	if !filepath.IsAbs(target) {
		target = filepath.Dir(path) + string(filepath.Separator) + target // not filepath.Join: ".." may follow a link
	}
	resolved, err := filepath.EvalSymlinks(target)
	if err != nil { // not wrapped, lest it pass for the file itself being missing
		return "", fmt.Errorf("the git repository at %s cannot be opened: %s", target, readerr.WithoutPath(err).Error())
	}
	return resolved, nil
}

// mayTrack reports whether the path is tracked, holds something that is, or cannot be ruled out.
func (r *repository) mayTrack(path string, report func(Fault)) bool {
	return r.mayList(path, report) || r.tracked.isInOpaqueFolder(path)
}

// mayList asks the index, and those of the outer repositories. Each is read, and its fault reported, once.
func (r *repository) mayList(path string, report func(Fault)) bool {
	if !r.isIndexRead {
		r.isIndexRead = true
		r.readIndex()
		if r.fault != nil {
			report(*r.fault)
		}
	}
	if r.fault != nil || r.tracked.lists(path) {
		return true
	}
	return r.outer != nil && r.outer.mayList(r.pathInOuter+"/"+path, report)
}

func (r *repository) readIndex() {
	if r.fault != nil {
		return
	}
	path := filepath.Join(r.gitFolder, "index")
	paths, err := readIndexPaths(path)
	if err != nil {
		r.fault = new(newFault(path, err, nothingIsIgnored))
		return
	}
	r.tracked = newTrackedPaths(paths)
}
