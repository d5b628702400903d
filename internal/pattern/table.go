package pattern

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
)

// A role is what a heading says that its column holds.
type role uint8

const (
	otherRole role = iota
	nameRole
	addressRole
	firstAddressRole // of a range
	lastAddressRole
	maskRole
)

// chiefHeadings go before the other headings of a name, wherever they stand.
var chiefHeadings = []string{"domain", "domain name", "host", "hostname", "url", "pattern", "indicator", "ioc", column.NormalizedHost.Name}

// roles has the headings in lower case, and without what divides their words.
var roles = func() map[string]role {
	all := map[string]role{}
	for role, headings := range map[role][]string{
		nameRole:         append([]string{"fqdn"}, chiefHeadings...),
		addressRole:      {"ip", "ip address", "ip addr", "address", "ipv4", "ipv6", "cidr", "network", "subnet", "ip range", "dst ip", "dest ip", "destination ip"},
		firstAddressRole: {"start ip", "ip start", "first ip", "ip from", "from ip", "range start", "start address"},
		lastAddressRole:  {"end ip", "ip end", "last ip", "ip to", "to ip", "range end", "end address"},
		maskRole:         {"netmask", "mask", "subnet mask", "prefix length"},
	} {
		for _, heading := range headings {
			all[normalHeading(heading)] = role
		}
	}
	return all
}()

var wordDividers = strings.NewReplacer(" ", "", "_", "", "-", "")

func normalHeading(heading string) string { return wordDividers.Replace(strings.ToLower(heading)) }

func roleOf(heading string) role { return roles[normalHeading(heading)] }

// columns holds the positions of a table's columns, by their role.
type columns [maskRole + 1][]int

func columnsOf(headings []string) (c columns) {
	for i, heading := range headings {
		if role := roleOf(heading); role != otherRole {
			c[role] = append(c[role], i)
		}
	}
	rank := func(i int) int {
		if slices.Contains(chiefHeadings, strings.ToLower(headings[i])) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c[nameRole], func(a, b int) int { return rank(a) - rank(b) })
	return c
}

// found reports whether the columns can be relied on. With only an address's heading,
// the names may be under one that is not known.
func (c *columns) found() bool {
	hasRange := c[firstAddressRole] != nil && c[lastAddressRole] != nil
	return c[nameRole] != nil || hasRange || c[addressRole] != nil && c[maskRole] != nil
}

// firstCell returns the first cell at one of the positions that is not empty, or "".
func firstCell(cells []string, positions []int) string {
	for _, i := range positions {
		if i < len(cells) && cells[i] != "" {
			return cells[i]
		}
	}
	return ""
}

// readHeader reports whether a line is a table's header, and reads it if so.
func (r *fileReader) readHeader(line string) bool {
	headings := appendCells(nil, line)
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

func (r *fileReader) readHeadedLine(line string) {
	r.cells = appendCells(r.cells[:0], line)
	if len(r.cells) == 1 { // no row, so it counts whole
		r.readEntry(line)
	} else if !r.readHeadedRow(&r.columns, r.cells) {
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
	if name != "" {
		r.readEntry(name) // last, since it overwrites r.cells
	}
	return name != "" || hasAddress
}

func withMask(address, mask string) string {
	if mask == "" || strings.Contains(address, "/") {
		return address
	}
	return address + "/" + strings.TrimPrefix(mask, "/")
}

// addAddresses adds the addresses in a cell. Alone in its row, the cell may hold a name too.
func (r *fileReader) addAddresses(cell string, rowHasName bool) {
	parts := joinWords(strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(" ,;|", c) }))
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
