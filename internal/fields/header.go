package fields

import (
	"bytes"
	"math/bits"
	"net/netip"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/stamp"
)

// A table's header is a line that has a wanted name as one of its cells, and nothing that only data has.
// A later such line starts another table, so it does no harm if the first one was a title.

// usualDelimiters are tried in this order, and the earlier wins a tie.
const usualDelimiters = ",\t;|"

// noDelimiter is that of a table with one column, whose cells need no quotes.
const noDelimiter = '\x00'

// table returns the layout whose header is the line at d.head[start], or nil.
func (d *detector) table(start int) *Layout {
	q := d.query
	delimiters := usualDelimiters
	switch {
	case q.Delimiter != 0:
		delimiters = string(q.Delimiter)
	case !d.mayRegroupLines():
		return nil
	}
	var best *Layout
	bestFound := 0
	for _, delimiter := range []byte(delimiters) {
		layout := &Layout{format: delimited, lineEnd: d.lineEnd, delimiter: delimiter, headerStart: d.offset + int64(start)}
		end, isComplete := layout.rowEnd(d.head, start, d.isAll)
		d.needsMore = d.needsMore || !isComplete && !d.isAll
		body := bodyOf(d.head, Span{start, end})
		header := d.head[body.Start:body.End]
		names := headerNames(header, delimiter)
		if slices.ContainsFunc(names, isData) {
			d.hasNameInRow = d.hasNameInRow || slices.ContainsFunc(names, func(name string) bool { return q.slotsOfColumn(name)&q.scanned != 0 })
			continue
		}
		if len(names) > max(len(d.guessedNames), 1) && !slices.ContainsFunc(names, isSentence) {
			d.guessedNames = names
		}
		found := d.wantedAmong(names)
		if found > bestFound || found > 0 && found == bestFound && len(names) > len(best.names) {
			bestFound = found
			best = layout
			best.header = string(header)
			best.isInDoubt = slices.ContainsFunc(names, isSentence)
			best.setColumns(q, names)
		}
	}
	if best != nil && len(best.names) == 1 && q.Delimiter == 0 {
		best.delimiter = noDelimiter
	}
	return best
}

// isData reports whether a cell is a time, an address or a URL.
func isData(cell string) bool {
	_, err := netip.ParseAddr(cell)
	return err == nil || strings.Contains(cell, "://") || stamp.Parser{}.Length([]byte(cell)) > 0
}

// isSentence reports whether a cell is unlike a column's name, so that no message should offer it as one.
func isSentence(cell string) bool {
	const mostSpaces = 3
	return strings.Count(cell, " ") > mostSpaces || strings.ContainsAny(cell, "=:\"") || strings.IndexAny(cell, ascii.Digits) == 0
}

// wantedAmong counts the names that make a line a header.
func (d *detector) wantedAmong(names []string) int {
	q := d.query
	var slots Slots
	for _, name := range names {
		slots |= q.slotsOfColumn(name)
	}
	if len(names) > 1 { // a word such as "date" or "src" proves nothing
		slots = q.withCommonNames(slots)
		if q.named == 0 {
			return bits.OnesCount64(uint64(slots & q.times.all))
		}
	}
	return bits.OnesCount64(uint64(slots & q.named))
}

// headerNames returns the cells of a line. Feeds often make their header a comment.
func headerNames(line []byte, delimiter byte) (names []string) {
	line = bytes.TrimPrefix(line, []byte(w3cFields))
	if rest, isComment := bytes.CutPrefix(line, []byte("#")); isComment && len(rest) > 0 && rest[0] != delimiter {
		line = rest
	}
	for start := 0; start <= len(line); {
		cell, end, _ := cellAt(line, start, delimiter)
		names = append(names, strings.TrimSpace(string(cell.AppendTo(nil, line))))
		start = end + 1
	}
	return names
}

// afterRow returns the layout of the rows after one, if that has a wanted name as a cell, and else nil. Such a row starts
// another table if it is plainly a header. Unless it has the same names as the last one, the rows after it are in doubt.
func (s *Splitter) afterRow(text []byte, row Span, offset int64) *Layout {
	l := s.layout
	body := bodyOf(text, row)
	line := text[body.Start:body.End]
	isKnown := offset+int64(row.Start) <= l.headerStart || string(line) == l.header
	if isKnown || bytes.IndexByte(line, l.lineEnd) >= 0 || l.nextName(text[:row.End], row.Start) == row.End {
		return nil
	}
	d := detector{query: s.query, head: text[:row.End], offset: offset, isAll: true, lineEnd: l.lineEnd}
	later := d.table(row.Start)
	if later == nil {
		return nil
	}
	newNames := slices.DeleteFunc(slices.Clone(later.names), func(name string) bool { return slices.Contains(l.names, name) })
	fitsAsRow := len(headerNames(line, l.delimiter)) == len(l.names)
	followsHeader := offset+int64(row.Start) <= l.headerStart+int64(len(l.header)+len("\r\n\r\n"))
	sharesNames := len(later.names)-len(newNames) > 1
	isHeader := !slices.ContainsFunc(newNames, isUnlikeName) && (!fitsAsRow || followsHeader || sharesNames)
	if isHeader {
		later.isInDoubt = later.isInDoubt || fitsAsRow && len(newNames) > 0 && !followsHeader
		return later
	}
	same := *l
	same.isInDoubt = true
	return &same
}

func isUnlikeName(cell string) bool {
	return cell == "" || isSentence(cell) || strings.ContainsAny(cell, "./@")
}

// nextName returns the start of the first line from text[start] on that has one of l.spellings as a cell, or len(text).
func (l *Layout) nextName(text []byte, start int) int {
	const cellEnds = usualDelimiters + "\r\n\" \xbf" // the last is a byte order mark's
	end := len(text)
	isEdge := func(i int) bool {
		return i < start || i == len(text) || text[i] == l.delimiter || strings.IndexByte(cellEnds, text[i]) >= 0
	}
	for _, name := range l.spellings {
		for at := start; ; at++ {
			n := bytes.Index(text[at:max(at, end)], name)
			if n < 0 {
				break
			}
			at += n
			if isEdge(at-1) && isEdge(at+len(name)) {
				end = start + bytes.LastIndexByte(text[start:at], l.lineEnd) + 1
				break
			}
		}
	}
	return end
}

// setSpellings lists how a later header may write the names that decide what is scanned.
func (l *Layout) setSpellings(q *Query) {
	deciding := (q.scanned | q.Tested()) & q.named
	if deciding == 0 {
		deciding = q.named
	}
	l.spellings = nil
	add := func(name string) {
		lower := strings.ToLower(name)
		for _, spelling := range [...]string{name, lower, strings.ToUpper(name), strings.ToUpper(lower[:1]) + lower[1:]} {
			if !slices.ContainsFunc(l.spellings, func(known []byte) bool { return string(known) == spelling }) {
				l.spellings = append(l.spellings, []byte(spelling))
			}
		}
	}
	for i, c := range l.columns {
		if i < len(l.names) && l.names[i] != "" && q.withCommonNames(c.slots)&deciding != 0 {
			add(l.names[i])
		}
	}
	for _, name := range q.Names(deciding &^ l.has) {
		add(name)
	}
}
