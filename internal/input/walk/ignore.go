package walk

import "io/fs"

// inNamed returns the walker for a folder that is named, or that a link leads to.
// Git does not look behind links, so such a folder has the rules of the place where it really is.
func (w walker) inNamed(path string) walker {
	if w.git != nil {
		w.ignoring = w.git.Open(path)
	}
	return w
}

// inEntry returns the walker for a folder that is found in the current one.
func (w walker) inEntry(entry fs.DirEntry, path string) walker {
	if isLink := !entry.IsDir(); isLink {
		return w.inNamed(path)
	}
	if w.git != nil {
		w.ignoring = w.ignoring.Enter(entry.Name())
	}
	return w
}

func (w walker) gitIgnores(entry fs.DirEntry) bool {
	return w.git != nil && w.ignoring.Ignores(entry.Name(), entry.IsDir())
}

// yieldGitFaults yields the files of git's that have turned out to be unusable.
func (w walker) yieldGitFaults() bool {
	if w.git == nil {
		return true
	}
	for _, fault := range w.git.TakeFaults() {
		if !w.yield(File{Path: fault.Path, Err: fault.Err}) {
			return false
		}
	}
	return true
}
