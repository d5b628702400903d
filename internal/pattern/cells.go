package pattern

import (
	"iter"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/textfile"
)

// isBlankRow reports whether a line has only empty cells.
func isBlankRow(line string) bool { return line == "" || consistsOf(line, ",;|\t\" ") }

// appendCells splits a line at any usual delimiter outside quotes.
func appendCells(cells []string, line string) []string {
	quoted := false
	start := 0
	for i := range len(line) {
		switch line[i] {
		case '"':
			quoted = !quoted
		case ',', ';', '\t', '|':
			if !quoted {
				cells = append(cells, textfile.Cell(line[start:i]))
				start = i + 1
			}
		}
	}
	return append(cells, textfile.Cell(line[start:]))
}

// withoutEmpty overwrites cells with those that are not empty.
func withoutEmpty(cells []string) []string {
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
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
