package pattern

import (
	"fmt"
	"strings"
)

// AddFile adds the patterns in a file's text. warn gets each line that has none.
func (s *Set) AddFile(path, text string, warn func(error)) error {
	s.textBytes += len(text)
	s.common().reserve(strings.Count(text, "\n"))
	defer s.common().update()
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
	if !r.addPlainName(line) && !r.addBlockedName(line) {
		r.readAnyLine(line)
	}
}

func (r *fileReader) readAnyLine(line string) {
	line = withoutComment(line)
	if isBlankRow(line) {
		return
	}
	switch {
	case r.column != noColumn:
		line = cellAt(line, r.column)
	case !r.foundPattern:
		r.column = headedColumn(line)
		if r.column != noColumn {
			return
		}
	}
	if r.addPatterns(line) || r.addPlaceholder(line) {
		return
	}
	r.warnings = append(r.warnings, fmt.Errorf("%s:%d: no pattern in %.60q; the line is ignored", r.path, r.lineNumber, line))
}

// addPatterns adds the patterns of a line, and reports whether it understood the line.
func (r *fileReader) addPatterns(line string) bool {
	patterns, understood := r.set.parser.parseLine(line, r.foundPattern)
	for _, p := range patterns {
		r.set.common().add(&p)
		if p.hasMark { // a URL may have *.example.com as its host
			r.set.addLiteral(p.written)
		}
		r.foundPattern = true
	}
	return understood
}

// addPlaceholder adds a line such as ${HOST} or %s as a literal, and reports whether it did.
func (r *fileReader) addPlaceholder(line string) bool {
	if r.set.literals == nil || !strings.ContainsAny(line, "${%*") {
		return false
	}
	if err := r.set.Add(line, func(error) {}); err != nil {
		return false
	}
	r.foundPattern = true
	return true
}
