package list

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/textfile"
)

// A table is what a header says.
type table struct {
	headings  []node // which also hold the row in hand
	delimiter byte
	isKnown   bool // a heading says where the entries are
}

// tableOf returns what a line says if it is a header. Otherwise it has no headings.
func (r *lineReader) tableOf(line string) (best table) {
	for _, delimiter := range []byte(delimiters) {
		t := table{delimiter: delimiter}
		cells, _ := cellsAt(line, delimiter)
		for _, cell := range cells {
			role := roleOf(cell)
			t.headings = append(t.headings, node{key: cell, role: role})
			t.isKnown = t.isKnown || role.holdsEntries() || role == valueRole || role == firstAddressRole
		}
		if len(cells) > max(len(best.headings), 1) && !slices.ContainsFunc(cells, r.isName) {
			best = t
		}
	}
	return best
}

// readHeader reports whether a line is a table's header, and reads it if so. Feeds often make theirs a comment.
func (r *lineReader) readHeader(whole string) bool {
	line := strings.TrimSpace(strings.TrimPrefix(whole, "#"))
	t, words, isComment := r.tableOf(line), strings.Fields(line), withoutComment(whole) == ""
	switch {
	case t.headings == nil && len(words) > 1 && roleOf(words[0]).holdsEntries() && roleOf(words[1]).holdsEntries():
		r.table.headings = []node{} // spaces divide it, but those of the rows cannot be counted on
		return true
	case t.headings == nil, isComment && !r.isFollowedByRow(whole, &t):
		return false
	case !t.isKnown && (isComment || r.foundPattern || r.table.isKnown || len(r.namesIn(line)) > 0):
		return false
	case r.table.isKnown && r.foundPattern && len(t.headings) == len(r.table.headings) && t.rolesKnown() < 2: // a row such as "domain,"
		return false
	}
	r.table = t
	return true
}

func (t *table) rolesKnown() (count int) {
	for _, heading := range t.headings {
		if heading.role != otherRole {
			count++
		}
	}
	return count
}

// isTitle reports whether a line is a sentence above a header.
func (r *lineReader) isTitle(line, after string) bool {
	const mostTitleLines = 5
	words := strings.Fields(strings.TrimRight(line, delimiters))
	if len(words) < 2 || r.isName(words[0]) || isRankOrBullet(words[0]) {
		return false
	}
	lines := strings.SplitN(after, "\n", mostTitleLines+1)
	return slices.ContainsFunc(lines[:len(lines)-1], func(line string) bool { return r.tableOf(line).isKnown })
}

// isFollowedByRow tells a header from a comment such as "# domain, address or network".
func (r *lineReader) isFollowedByRow(header string, t *table) bool {
	start := len(header)
	for line := range strings.Lines(r.rest[start:]) {
		if withoutComment(line) != "" {
			cells, _ := cellsAt(r.rest[start:], t.delimiter)
			return len(cells) == len(t.headings)
		}
		start += len(line)
	}
	return false
}

// isRowLikeAComment reports whether a line is a row whose first cell is free text, such as "#1 threat" in quotes.
func (r *lineReader) isRowLikeAComment(line string) bool {
	t := &r.table
	if !t.isKnown || strings.HasPrefix(line, "#") || t.headings[0].role.holdsEntries() {
		return false
	}
	cells, _ := cellsAt(line, t.delimiter)
	return len(cells) == len(t.headings) && strings.Join(cells[1:], "") != ""
}

// readTableRow returns the size of the row that starts with a line.
func (r *lineReader) readTableRow(line string) (size int) {
	t := &r.table
	cells, size := cellsAt(r.rest, t.delimiter)
	isExtra := len(cells) > len(t.headings) && strings.Join(cells[len(t.headings):], "") != ""
	switch {
	case len(cells) == 1: // no row, so it counts whole
		r.readValue(line)
	case isExtra:
		r.doubt(r.rest[:size])
	case cells[0] == t.headings[0].key && cells[1] == t.headings[1].key: // the header of a file that was joined
	default:
		r.readElement(r.rowOf(cells))
	}
	return size
}

// noteValuesOfRow takes the fields of a row whose headings do not say where its entries are.
func (r *lineReader) noteValuesOfRow(line string) {
	if len(r.table.headings) > 0 && len(r.Fields) > 0 {
		cells, _ := cellsAt(line, r.table.delimiter)
		r.noteValues(r.rowOf(cells))
	}
}

func (r *lineReader) rowOf(cells []string) *node {
	row := &node{kind: object, line: r.origin.Line, members: r.table.headings[:min(len(cells), len(r.table.headings))]}
	for i := range row.members {
		row.members[i].text, row.members[i].line = cells[i], row.line
	}
	return row
}

// cellsAt returns those of the row with which a text starts, and its size. A stray quote must not
// swallow other rows, so one that is not valid CSV ends with its line.
func cellsAt(text string, delimiter byte) (cells []string, size int) {
	line, _, _ := strings.Cut(text, "\n")
	cells, size = strings.Split(line, string(delimiter)), len(line)
	parse := func(text string, isLazy bool) bool {
		rows := csv.NewReader(strings.NewReader(text))
		rows.Comma, rows.TrimLeadingSpace, rows.LazyQuotes = rune(delimiter), delimiter != '\t', isLazy
		row, err := rows.Read()
		if err == nil {
			cells, size = row, len(strings.TrimSuffix(text[:rows.InputOffset()], "\n"))
		}
		return err == nil
	}
	const longestRow = 1 << 20
	if strings.Contains(line, `"`) && !parse(text[:min(len(text), longestRow)], false) {
		parse(strings.TrimRight(line, " "), true)
		size = len(line)
	}
	for i := range cells {
		cells[i] = textfile.Cell(cells[i])
	}
	return cells, size
}
