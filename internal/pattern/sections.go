package pattern

import (
	"slices"
	"strings"
)

// This file reads the section headings of TOML and INI.

// cutSection returns the title of a line such as [title] or [[title]], which may also be a pattern in brackets.
func cutSection(line string) (title string, ok bool) {
	line = strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(line, "[") {
		return "", false
	}
	inside, rest, isClosed := strings.Cut(strings.TrimPrefix(line[len("["):], "["), "]")
	rest = strings.TrimLeft(rest, "] \t")
	isAlone := rest == "" || rest[0] == '#' || rest[0] == ';'
	hasLetter := strings.ContainsAny(strings.ToLower(inside), letters)
	return strings.TrimSpace(inside), isClosed && isAlone && hasLetter && !strings.ContainsAny(inside, ",[{$%*")
}

// startsWithTableArray reports whether text starts with TOML's [[title]].
func startsWithTableArray(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	title, ok := cutSection(line)
	return ok && strings.HasPrefix(line, "[[") && title[0] != '"'
}

// hasOppositeKey reports whether any key of a path, such as lists.deny, names the opposite list.
func (r *fileReader) hasOppositeKey(path string) bool {
	keys := strings.FieldsFunc(path, func(c rune) bool { return strings.ContainsRune(`.:/"'`, c) })
	return slices.ContainsFunc(keys, func(key string) bool { return r.isOppositeList(strings.TrimSpace(key)) })
}

// readSection reports whether a line is a section's heading, and reads it if so.
func (r *fileReader) readSection(line string) bool {
	title, ok := cutSection(line)
	if !ok || r.adblock.purity > mixedList {
		return false
	}
	name := strings.Trim(title, `"'`)
	p, err := r.parser.parse(name)
	isPattern := err == nil && (p.isUnmistakable() || p.name == "localhost" || r.parser.isSuffix(p.name))
	if isListOfOne := isPattern && (name != title || p.isAddress()); isListOfOne {
		return false
	}
	// [whitehouse.gov] and [deny.network] may each be a host or a heading.
	mayBeHost := r.isListedCell(name) && !strings.Contains(line, "[[")
	if mayBeHost {
		r.report.noPattern(r.lineNumber, strings.TrimSpace(line))
	}
	r.isInSection = true
	r.isInOppositeSection = r.hasOppositeKey(title) && (r.clears || !mayBeHost)
	if r.isInOppositeSection {
		r.passOver(otherMembers)
	}
	r.mappings = r.mappings[:0]
	return true
}
