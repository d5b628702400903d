package pattern

import (
	"slices"
	"strings"
)

// readHeader reports whether a line is a table's header, and reads it if so.
func (r *fileReader) readHeader(line string) bool {
	headings := appendCells(nil, line, anyDelimiter)
	if len(headings) == 1 { // spaces may divide it, but those of the rows cannot be counted on
		words := strings.Fields(line)
		c := columnsOf(words[:min(2, len(words))])
		r.isTable = c[nameRole] != nil && c[addressRole] != nil
		return r.isTable
	}
	r.columns = columnsOf(headings)
	if slices.ContainsFunc(headings, r.isNoHeading) { // as in "domain,example.com", where the word is a type
		r.columns = columns{}
	}
	r.delimiters = delimitersOf(line)
	r.headingCount = len(headings)
	r.isTable = r.columns.found() || r.columns[addressRole] != nil
	return r.isTable
}

// fieldEndings are suffixes that end dotted headings, such as threat.name.
var fieldEndings = []string{"name", "id", "data", "date", "host", "city", "email", "link"}

// isNoHeading reports whether a cell is surely a pattern.
func (r *fileReader) isNoHeading(cell string) bool {
	p, err := r.parseCell(cell)
	ending := p.name[strings.LastIndexByte(p.name, '.')+1:]
	return err == nil && isListed(p) && (p.hasMore || !slices.Contains(fieldEndings, ending))
}

// readHeadedLine reads a row below a header. line is whole without what may be a comment.
func (r *fileReader) readHeadedLine(whole, line string) {
	r.cells = appendCells(r.cells[:0], line, r.delimiters)
	if len(r.cells) < r.headingCount && len(whole) > len(line) {
		if cells := appendCells(nil, whole, r.delimiters); len(cells) == r.headingCount { // a cell holds " #"
			r.cells = cells
		}
	}
	if len(r.cells) == 1 { // no row, so it counts whole
		r.readEntry(line)
		return
	}
	if len(r.cells) > r.headingCount && strings.Join(r.cells[r.headingCount:], "") != "" {
		r.passOver(unheadedCells)
	}
	if !r.readHeadedRow(&r.columns, r.cells) {
		r.report.noPattern(r.lineNumber, line)
	}
}

// readHeadedRow reads a row's name and its addresses, and reports whether it has either.
func (r *fileReader) readHeadedRow(c *columns, cells []string) bool {
	name := firstCell(cells, c[nameRole])
	if r.clears && len(c[nameRole]) > 1 { // the other columns may be about another host
		name = firstCell(cells, c[nameRole][:1])
	}
	hasAddress := false
	for _, i := range c[addressRole] {
		if i < len(cells) && cells[i] != "" {
			hasAddress = true
			r.addAddresses(withMask(cells[i], firstCell(cells, c[maskRole])), name != "")
		}
	}
	if first := firstCell(cells, c[firstAddressRole]); first != "" {
		hasAddress = true
		r.addAddresses(first+"-"+firstCell(cells, c[lastAddressRole]), name != "")
	}
	if r.hasOtherName(cells, c[nameRole], name) {
		r.passOver(otherCells)
	}
	if name != "" {
		r.readNameCell(name) // last, since it overwrites r.cells
	}
	return name != "" || hasAddress
}

// hasOtherName reports whether a cell at one of the positions is about another host than the chosen cell.
func (r *fileReader) hasOtherName(cells []string, positions []int, chosen string) bool {
	return slices.ContainsFunc(positions, func(i int) bool {
		if i >= len(cells) || cells[i] == chosen {
			return false
		}
		p, err := r.parseCell(cells[i])
		return err == nil && !strings.Contains(chosen, p.name)
	})
}

// readNameCell reads a cell that may hold several names, divided in any way.
func (r *fileReader) readNameCell(cell string) {
	cell = strings.ReplaceAll(cell, "\n", "\t")
	if r.clears && isOneURLWithPath(cell) {
		end := strings.IndexAny(cell, anyDelimiter)
		if end > strings.Index(cell, "://") {
			cell = cell[:end] // the rest may be its path, whose names must clear nothing
			r.passOver(otherCells)
		}
	}
	r.readEntry(cell)
}

func isOneURLWithPath(cell string) bool {
	return strings.Count(cell, "://") == 1 && strings.Count(cell, "/") > len("//")
}

func withMask(address, mask string) string {
	if mask == "" || strings.Contains(address, "/") {
		return address
	}
	return address + "/" + strings.TrimPrefix(mask, "/")
}

// addAddresses adds the addresses in a cell. Alone in its row, the cell may hold a name too.
func (r *fileReader) addAddresses(cell string, rowHasName bool) {
	parts := joinWords(strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(anyDelimiter+" \n", c) }))
	for _, part := range parts {
		p, err := r.parseCell(part)
		switch {
		case err != nil, !p.isAddress() && (rowHasName || !isListed(p)):
			r.passOver(otherCells)
		case !rowHasName || !r.isSinkhole(p):
			r.add(&p)
		}
	}
}
