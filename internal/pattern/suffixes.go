package pattern

import (
	"slices"
	"strings"
)

// Hundreds of English words are top-level suffixes, so a line that says "Services" may
// be a title, and one that says "ru" may be a pattern. This file tells them apart.

var (
	// suffixHeadings are suffixes that, before a file's first pattern, are likelier a column's heading.
	suffixHeadings = []string{"host", "name", "domains", "site", "website", "link", "email", "data", "id", "info"}
	// classicSuffixes are in lists so often that they are hardly titles.
	classicSuffixes = append([]string{"com", "net", "org", "edu", "gov", "mil", "int", "arpa", "onion"}, privateSuffixes...)
	privateSuffixes = []string{"localhost", "local", "localdomain", "internal", "lan", "invalid"}
)

// coversSuffix reports whether a pattern matches every name under a top-level suffix.
// All those under localhost are one machine.
func (r *fileReader) coversSuffix(p *pattern) bool {
	return p.isOneLabel() && p.reach != selfOnly && p.name != "localhost" && r.parser.isSuffix(p.name)
}

// holdSuffixWord keeps a word that may be meant as a suffix, and reports whether it did.
func (r *fileReader) holdSuffixWord(p *pattern) bool {
	isHeading := !r.foundPattern && r.suffixWords == nil && slices.Contains(suffixHeadings, p.name)
	isCapitalized := !isLower(p.written) && p.written != strings.ToUpper(p.written)
	if isHeading || isCapitalized || !r.parser.isSuffix(p.name) {
		return false
	}
	r.suffixWords = append(r.suffixWords, heldPattern{*p, r.lineNumber})
	return true
}

func (r *fileReader) settleSuffixWords() {
	isListOfSuffixes := !r.foundPattern
	for _, word := range r.suffixWords {
		r.lineNumber = word.lineNumber
		if isListOfSuffixes || r.isSuffixAmongNames(&word.pattern) {
			r.add(&word.pattern)
		} else {
			r.report.noPattern(r.lineNumber, word.written)
		}
	}
}

// isSuffixAmongNames reports whether a word counts in a file that has other patterns too.
func (r *fileReader) isSuffixAmongNames(word *pattern) bool {
	if r.clears {
		isCountry := len(word.name) == 2 || strings.HasPrefix(word.name, "xn--")
		return isLower(word.written) && (isCountry || slices.Contains(classicSuffixes, word.name))
	}
	const notAvailable = "NA" // a table's missing value, and Namibia
	return isLower(word.written) || len(word.name) <= len("COM") && word.written != notAvailable
}

func isLower(text string) bool { return text == strings.ToLower(text) }
