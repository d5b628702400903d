package gitignore

import "strings"

const byteOrderMark = "\xef\xbb\xbf"

// A pattern is a line of an ignore file.
type pattern struct {
	glob        pathGlob
	isNegated   bool
	foldersOnly bool
	isAnchored  bool // it is for the path from the ignore file's folder on, not just for the last name
}

// parsePatterns returns the patterns of an ignore file, without those that can match nothing.
func parsePatterns(text string) []pattern {
	var patterns []pattern
	for line := range strings.SplitSeq(strings.TrimPrefix(text, byteOrderMark), "\n") {
		if p := parsePattern(line); p.glob != nil {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

func parsePattern(line string) pattern {
	line = strings.TrimSuffix(line, "\r")
	line, _, _ = strings.Cut(line, "\x00") // git's strings end there
	line = trimTrailingSpaces(line)
	if line == "" || line[0] == '#' {
		return pattern{}
	}
	line, isNegated := strings.CutPrefix(line, "!")
	line, foldersOnly := strings.CutSuffix(line, "/")
	return pattern{
		glob:        parseGlob(strings.TrimPrefix(line, "/")),
		isNegated:   isNegated,
		foldersOnly: foldersOnly,
		isAnchored:  strings.Contains(line, "/"),
	}
}

// trimTrailingSpaces keeps a space that a backslash escapes.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if escapesSpace := backslashes%2 == 1 && trimmed != line; escapesSpace {
		return line[:len(trimmed)+1]
	}
	return trimmed
}

// matches takes a path from the ignore file's folder on.
func (p *pattern) matches(names []string, isFolder bool) bool {
	switch {
	case p.foldersOnly && !isFolder:
		return false
	case !p.glob[len(p.glob)-1].matches(names[len(names)-1]):
		return false
	}
	return !p.isAnchored || p.glob.matches(names)
}

// A patternList is an ignore file, linked to those that it overrides.
type patternList struct {
	patterns []pattern
	depth    int // of its folder below the root
	outer    *patternList
}

// excludes takes a path from the root on. The last match in the innermost file decides.
func (l *patternList) excludes(names []string, isFolder bool) bool {
	for ; l != nil; l = l.outer {
		below := names[l.depth:]
		for i := len(l.patterns) - 1; i >= 0; i-- {
			if p := &l.patterns[i]; p.matches(below, isFolder) {
				return !p.isNegated
			}
		}
	}
	return false
}
