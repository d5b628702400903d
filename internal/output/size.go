package output

// domainSize is what a domain of the usual length takes in a page's map, and then in its chart.
const domainSize = 96

// SizeOf returns the bytes that an Encoder keeps of the rows so far. Only a page keeps
// more as they come; the other formats write them out.
func SizeOf(encoder Encoder) int64 {
	if p, isPage := encoder.(*page); isPage {
		return p.rowsSize + domainSize*int64(len(p.domains))
	}
	return 0
}

// countSize adds rows to the page's size, before it takes them.
func (p *page) countSize(rows []shownRow) {
	for _, row := range rows[:min(len(rows), htmlRows-len(p.rows))] {
		p.rowsSize += rowOverhead
		for _, cell := range row.cells {
			p.rowsSize += int64(cellOverhead + len(cell))
		}
	}
}
