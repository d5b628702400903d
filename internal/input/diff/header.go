package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const noFile = "/dev/null"

// readHeader reads that of a file, if a line starts one. The file's hunks are open if it has any.
func (r *Reader) readHeader(line string) (file File, isHeader bool) {
	if names, isGit := strings.CutPrefix(line, "diff --git "); isGit {
		return r.readGitHeader(newPathOf(names), false), true
	}
	for _, start := range [...]string{"diff --cc ", "diff --combined "} {
		if name, isMerge := strings.CutPrefix(line, start); isMerge {
			return r.readGitHeader(unquoted(name), true), true
		}
	}
	if old, hasOld := strings.CutPrefix(line, "--- "); hasOld && r.nextStartsWith("+++ ") {
		next, _ := r.readLine()
		file.Path = plainPathOf(old, strings.TrimPrefix(next, "+++ "))
		file.IsNew = r.openHunks()
		if !r.hunks.isOpen && !r.inMessage && r.err == nil {
			r.fail("no hunk follows the names of the files")
		}
		return file, r.hunks.isOpen
	}
	if path, isOnlyIn := strings.CutPrefix(line, "Only in "); isOnlyIn && !r.inMessage {
		return File{Path: strings.Replace(path, ": ", "/", 1), Unshown: OnlyIn}, true
	}
	if names, isBinary := binaryNames(line); isBinary && !r.inMessage {
		_, path, _ := strings.Cut(names, " and ")
		return File{Path: unquoted(path), Unshown: Binary}, true
	}
	return file, false
}

func binaryNames(line string) (names string, isBinary bool) {
	names, differ := strings.CutSuffix(line, " differ")
	for _, start := range [...]string{"Binary files ", "Files "} {
		if rest, ok := strings.CutPrefix(names, start); ok && differ {
			return rest, true
		}
	}
	return "", false
}

// gitFields start the lines that git writes between "diff --git" and the first hunk.
var gitFields = []string{
	"index ", "--- ", "+++ ", "old mode ", "new mode ", "mode ", "new file mode ", "deleted file mode ",
	"similarity index ", "dissimilarity index ", "rename ", "copy ", "Binary files ", "GIT binary patch",
}

// readGitHeader reads the lines after the first, which has given the path unless the file was renamed.
func (r *Reader) readGitHeader(path string, isMerge bool) (file File) {
	isDeleted, needsHunk := false, false
	for slices.ContainsFunc(gitFields, r.nextStartsWith) {
		line, _ := r.readLine()
		first, rest, _ := strings.Cut(line, " ")
		target, isTarget := strings.CutPrefix(rest, "to ")
		switch {
		case first == "+++":
			needsHunk = true
		case first == "deleted":
			isDeleted = true
		case isTarget && (first == "rename" || first == "copy"):
			path = unquoted(target)
		case first == "Binary":
			file.Unshown = Binary
		case first == "GIT":
			file.Unshown = Binary
			r.skipBinaryPatch()
		}
	}
	if isDeleted {
		file.Unshown = ""
	}
	file.Path = path
	file.IsNew = r.openHunks()
	if needsHunk && !r.hunks.isOpen && !isMerge && r.err == nil {
		r.fail("no hunk follows the names of the files, so the diff is truncated")
	}
	return file
}

// skipBinaryPatch passes over its two blocks, each of which ends with an empty line.
func (r *Reader) skipBinaryPatch() {
	for r.nextStartsWith("literal ") || r.nextStartsWith("delta ") {
		for line, _ := r.readLine(); line != ""; {
			line, _ = r.readLine()
		}
	}
}

// newPathOf returns the path in the "a/PATH b/PATH" of a header. The prefixes may be others, or none.
func newPathOf(names string) string {
	before, after := splitNames(names)
	if before == after {
		return after
	}
	_, path, _ := strings.Cut(after, "/")
	return cmp.Or(path, after)
}

// splitNames divides two names, which may have spaces. Unless they are quoted, git leaves that to their being alike.
func splitNames(names string) (before, after string) {
	if quoted, err := strconv.QuotedPrefix(names); err == nil && names[0] == '"' {
		return unquoted(quoted), unquoted(strings.TrimSpace(names[len(quoted):]))
	}
	space := len(names) / 2
	if areAlike := len(names)%2 == 1 && names[space] == ' '; !areAlike {
		space = max(strings.LastIndex(names, ` "`), strings.LastIndex(names, " b/"))
	}
	if space < 0 {
		space = strings.LastIndexByte(names, ' ')
	}
	return names[:max(space, 0)], unquoted(names[space+1:])
}

// plainPathOf returns the new file's path, given what follows "---" and "+++" where there is no header of git's.
func plainPathOf(before, after string) string {
	before, _, _ = strings.Cut(before, "\t")
	after, stamp, _ := strings.Cut(after, "\t")
	before, after = unquoted(before), unquoted(after)
	// With a time, these are the paths that diff was given.
	if hasPrefixes := stamp == "" && (before == noFile || strings.HasPrefix(before, "a/")); hasPrefixes {
		return strings.TrimPrefix(after, "b/")
	}
	return after
}

// unquoted undoes the quoting of C, which git gives to a name with unusual bytes.
func unquoted(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}
