// Package list reads watch lists, allow lists and threat feeds into a pattern.Set.
//
// It parses, and then decides. JSON, YAML, TOML and tables become nodes (node.go), whose keys say which values are
// entries (record.go). Any other file is read by lines (lines.go). Every entry then takes the same step (entry.go).
//
// What is not understood goes to doubt, which keeps two promises: --deny and --match lose no name, and --allow and --exclude gain none.
package list

import (
	"fmt"

	"github.com/domscan/domscan/internal/pattern"
)

// A Loader adds files to sets.
type Loader struct {
	// Fields are the keys or columns whose values each pattern keeps, in any letter case.
	Fields []string
	// Warn is told of whatever a file holds beside its entries, comments and headers.
	Warn func(error)
	// CheckSize, if set, is asked now and then whether the set may have a size. An error from it ends the reading.
	CheckSize func(size int64) error

	seenFields map[int]bool
}

// UnseenFields returns those that no list so far has had.
func (l *Loader) UnseenFields() (unseen []string) {
	for i, field := range l.Fields {
		if !l.seenFields[i] {
			unseen = append(unseen, field)
		}
	}
	return unseen
}

// A reader adds one file.
type reader struct {
	*Loader
	set    *pattern.Set
	parser *pattern.Parser
	clears bool // see pattern.Use.Clears
	report report

	// origin is that of the entry in hand.
	origin       pattern.Origin
	isExact      bool // the list says that a name stands only for itself
	isInRecord   bool // an array's member, a row or a line of JSON, and not what is around a list
	hasReadKeys  bool // of an earlier record, so one without them is about the list
	foundPattern bool
	suffixWords  []heldPattern

	added   int
	refusal error // of CheckSize
}

// Load adds the patterns in a file's text, which the set keeps.
func (l *Loader) Load(set *pattern.Set, path, text string) error {
	if l.seenFields == nil {
		l.seenFields = map[int]bool{}
	}
	set.StartFile(path, text)
	r := &reader{Loader: l, set: set, parser: &set.Parser, clears: set.Use.Clears(), report: report{path: path}}
	err := r.read(text)
	r.settleSuffixWords()
	if !r.hasRoomFor(0) {
		return fmt.Errorf("%s: %w", path, r.refusal)
	}
	set.Update()
	switch isEmpty := !r.foundPattern && !r.report.leftNamesOut; {
	case err != nil:
		return err
	case isEmpty && r.report.summary() != "":
		return fmt.Errorf("%s holds no pattern; %s", path, r.report.summary())
	case isEmpty:
		return fmt.Errorf("%s holds no pattern", path)
	}
	for _, warning := range r.report.warnings() {
		l.Warn(warning)
	}
	return nil
}

func (r *reader) read(text string) error {
	if startsAsJSON(text) {
		return r.readJSON(text)
	}
	lines := newLineReader(r, text)
	if !lines.hasRules() && (r.readYAML(text) || r.readTOML(text)) {
		return nil
	}
	return lines.read(text)
}

// hasRoomFor reports whether the set may grow by some bytes, if only for a while.
func (r *reader) hasRoomFor(bytes int64) bool {
	if r.refusal == nil && r.CheckSize != nil {
		r.refusal = r.CheckSize(r.set.Size() + bytes + int64(cap(r.suffixWords))*heldPatternBytes)
	}
	return r.refusal == nil
}

// hasRoom reports whether to add a pattern. It looks at the size only once in many calls.
func (r *reader) hasRoom() bool {
	const interval = 256
	r.added++
	if growth := r.set.Growth(); growth > 0 || r.added%interval == 0 {
		return r.hasRoomFor(growth)
	}
	return r.refusal == nil
}

func (r *reader) reserve(names int) {
	r.set.Reserve(names, func(size int64) bool { return r.CheckSize == nil || r.CheckSize(size) == nil })
}
