package pattern

import (
	"iter"
	"strings"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyz"
)

// consistsOf reports whether text has one or more of the characters, and no other.
func consistsOf(text, characters string) bool {
	for i := range len(text) {
		if strings.IndexByte(characters, text[i]) < 0 {
			return false
		}
	}
	return text != ""
}

// cutWord divides text at its first spaces or tabs.
func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] == ' ' || text[i] == '\t' {
			return text[:i], strings.TrimLeft(text[i:], " \t")
		}
	}
	return text, ""
}

// hasLine reports whether a line of text holds the mark and passes the test. It skips
// the other lines at the speed of a search.
func hasLine(text, mark string, test func(line string) bool) bool {
	for line := range linesWith(text, mark) {
		if test(line) {
			return true
		}
	}
	return false
}

// linesWith yields the lines that hold the mark, without the spaces around them.
func linesWith(text, mark string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; ; {
			at := strings.Index(rest, mark)
			if at < 0 {
				return
			}
			var line string
			line, rest, _ = strings.Cut(rest[strings.LastIndexByte(rest[:at], '\n')+1:], "\n")
			if !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}
