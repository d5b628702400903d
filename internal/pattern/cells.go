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

const noColumn = -1

// headedColumn returns the column of patterns if line is a table's header, and else noColumn.
func headedColumn(line string) int {
	cells := splitCells(line)
	if len(cells) == 1 {
		return noColumn
	}
	return slices.IndexFunc(cells, isHeading)
}

// isBlankRow reports whether a line has only empty cells.
func isBlankRow(line string) bool { return strings.Trim(line, ",;|\t\" ") == "" }

// splitCells splits at any usual delimiter outside quotes.
func splitCells(line string) []string {
	const usualCells = 4
	cells := make([]string, 0, usualCells)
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

// cellAt returns a row's cell, or "" if the row is too short. A line without a
// delimiter is no row, and counts whole.
func cellAt(line string, column int) string {
	cells := splitCells(line)
	switch {
	case len(cells) == 1:
		return line
	case column >= len(cells):
		return ""
	}
	return cells[column]
}
