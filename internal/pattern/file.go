package pattern

import (
	"fmt"
	"slices"
	"strings"
)

// AddFile adds the patterns in a file's text. warn gets each line that has none.
func (s *Set) AddFile(path, text string, warn func(error)) error {
	s.reserve(strings.Count(text, "\n"))
	r := fileReader{set: s, path: path, column: noColumn}
	for line := range strings.Lines(text) {
		r.lineNumber++
		r.readLine(strings.TrimSuffix(line, "\n"))
	}
	if !r.foundPattern {
		return fmt.Errorf("%s holds no pattern", path)
	}
	for _, warning := range r.warnings {
		warn(warning)
	}
	return nil
}

const noColumn = -1

// A fileReader adds the lines of one file to a Set. It holds what earlier lines
// say about later ones.
type fileReader struct {
	set          *Set
	path         string
	lineNumber   int
	column       int // the one that a heading named, or noColumn
	foundPattern bool
	warnings     []error // held back, since a file without any pattern gets one error instead
}

func (r *fileReader) readLine(line string) {
	if r.addPlainName(line) {
		return
	}
	line = withoutComment(line)
	if isBlankRow(line) {
		return
	}
	cells := splitCells(line)
	if len(cells) > 1 {
		if r.column != noColumn {
			line = cellAt(cells, r.column)
		} else if !r.foundPattern && slices.ContainsFunc(cells, isHeading) {
			r.column = slices.IndexFunc(cells, isHeading)
			return
		}
	}
	if r.addPatterns(line) || r.addPlaceholder(line) {
		return
	}
	r.warnings = append(r.warnings, fmt.Errorf("%s:%d: no pattern in %.60q; the line is ignored", r.path, r.lineNumber, line))
}

// addPlainName is a shortcut for most lines of a long list. It reports whether it applied.
func (r *fileReader) addPlainName(line string) bool {
	if !isPlainName(line) {
		return false
	}
	p, err := r.set.parser.parse(line)
	if err != nil || !p.isUnmistakable() {
		return false
	}
	r.set.add(p)
	r.foundPattern = true
	return true
}

// addPatterns adds the patterns of a line, and reports whether it understood the line.
func (r *fileReader) addPatterns(line string) bool {
	patterns, understood := r.set.parser.parseLine(line, r.foundPattern)
	for _, p := range patterns {
		r.set.add(p)
		if p.hasMark && r.set.takesLiterals() { // a URL may have *.example.com as its host
			r.set.addLiteral(p.written)
		}
		r.foundPattern = true
	}
	return understood
}

// addPlaceholder adds a line such as ${HOST} or %s as a literal, and reports whether it did.
func (r *fileReader) addPlaceholder(line string) bool {
	if !r.set.takesLiterals() || !strings.ContainsAny(line, "${%*") {
		return false
	}
	if err := r.set.Add(line); err != nil {
		return false
	}
	r.foundPattern = true
	return true
}

// isPlainName reports whether text has only lower-case letters, digits, dots and hyphens.
func isPlainName(text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c == '.', c == '-':
		default:
			return false
		}
	}
	return true
}
