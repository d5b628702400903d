package pattern

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/textfile"
)

// headings name the column of a table that holds the patterns.
var headings = []string{
	"domain", "domain name", "host", "hostname", "url", "pattern", "indicator", "ioc",
	column.NormalizedHost.Name,
}

func isHeading(cell string) bool { return slices.Contains(headings, strings.ToLower(cell)) }

// isBlankRow reports whether a line has only empty cells.
func isBlankRow(line string) bool { return strings.Trim(line, ",;|\t\" ") == "" }

// splitCells splits at any usual delimiter outside quotes.
func splitCells(line string) (cells []string) {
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

// cellAt returns "" for a column that a short row lacks.
func cellAt(cells []string, column int) string {
	if column >= len(cells) {
		return ""
	}
	return cells[column]
}
