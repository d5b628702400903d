package fields

import (
	"bytes"
	"math/bits"
	"strings"
)

// A layout must show within this much of a text's start.
const (
	mostHeadLines = 100
	mostHeadBytes = 1 << 20
	// longestLaterLine keeps the first lines from waiting for one that is too long to be a record.
	longestLaterLine = 8 << 20
)

// usualDelimiters are tried in this order, and the earlier wins a tie.
const usualDelimiters = ",\t;|"

// noDelimiter is that of a table with one column, whose cells need no quotes.
const noDelimiter = '\x00'

const byteOrderMark = "\uFEFF"

// A detector reads a text's start a line at a time. It decides as soon as a line
// allows, so that a live pipe need not wait, and never by how much text it was given.
type detector struct {
	query  *Query
	reader *Reader // tries the lines
	head   []byte
	offset int64 // of head in the text
	isAll  bool  // nothing follows head

	lineEnd      byte
	guessedNames []string
	needsMore    bool // a header's quoted cell may go on past head
}

// detect returns the layout of the text that starts with head, or nil if it must see more.
func detect(q *Query, head []byte, offset int64, isAll bool) *Layout {
	d := detector{query: q, head: head, offset: offset, isAll: isAll, lineEnd: '\n'}
	if q.OnlyLines {
		return linesLayout
	}
	if wantsOnlyNumbers := q.named == 0 && q.times.all == 0; wantsOnlyNumbers {
		return d.fallback()
	}
	d.reader = NewReader(q)
	if d.mayRegroupLines() {
		if layout, isSure := d.jsonDocument(); layout != nil || !isSure {
			return layout
		}
		if !d.findLineEnd() {
			return nil
		}
	}
	return d.byLines()
}

// mayRegroupLines reports whether a record may be other than a line. Field numbers alone count within lines.
func (d *detector) mayRegroupLines() bool { return d.query.named != 0 || d.query.numbered == 0 }

// findLineEnd takes CR for the line end if there is one before the first LF that is neither in quotes nor the last byte.
func (d *detector) findLineEnd() (isSure bool) {
	firstLine, _, hasLF := bytes.Cut(d.head[:min(len(d.head), mostHeadBytes)], []byte("\n"))
	isSure = hasLF || d.isAll || len(d.head) >= mostHeadBytes
	hasCR := bytes.IndexByte(firstLine, '\r') >= 0
	hasLoneCR := bytes.IndexByte(bytes.TrimRight(firstLine, "\r"), '\r') >= 0
	isInQuotes := bytes.Count(firstLine, []byte(`"`))%2 == 1
	isLastLF := hasLoneCR && len(firstLine)+1 == len(d.head)
	if !hasLF && hasCR || hasLoneCR && isInQuotes || isLastLF {
		d.lineEnd = '\r'
	}
	return isSure && (!isLastLF || d.isAll)
}

func (d *detector) byLines() *Layout {
	start := 0
	for range mostHeadLines {
		length := bytes.IndexByte(d.head[start:], d.lineEnd) + 1
		isComplete := length > 0 || d.isAll
		if length == 0 {
			length = len(d.head) - start
		}
		if start > 0 && length > longestLaterLine {
			break
		}
		if !isComplete {
			return nil
		}
		layout := d.layoutOfLine(Span{start, start + length})
		if d.needsMore {
			return nil
		}
		if layout != nil {
			return layout
		}
		start += length
		if length == 0 || start >= mostHeadBytes {
			break
		}
	}
	return d.fallback()
}

// layoutOfLine returns the layout that a line proves, or nil.
func (d *detector) layoutOfLine(line Span) *Layout {
	body := bodyOf(d.head, line)
	text := d.head[body.Start:body.End]
	switch {
	case isBlankLine(text):
		return nil
	case bytes.HasPrefix(text, []byte("#separator ")), bytes.HasPrefix(text, []byte("#fields\t")):
		return &Layout{format: zeek, lineEnd: d.lineEnd, delimiter: '\t', setSeparator: ","}
	case bytes.HasPrefix(text, []byte(w3cFields)) && bytes.IndexByte(text, ',') < 0: // with commas it is CSV, as Exchange writes it
		return &Layout{format: w3c, lineEnd: d.lineEnd}
	}
	if d.query.Delimiter == 0 {
		for _, f := range []format{jsonLines, accessLog} {
			if layout := d.ifItParses(f, line); layout != nil {
				return layout
			}
		}
	}
	if layout := d.table(line.Start); layout != nil {
		return layout
	}
	wanted := d.query.named
	if wanted == 0 {
		wanted = d.query.times.all
	}
	if layout := d.ifItParses(pairs, line); layout != nil && d.reader.Has&wanted != 0 && d.query.Delimiter == 0 {
		return layout
	}
	if isLastChance := d.query.named == 0 && text[0] != '#'; isLastChance {
		return d.fallback()
	}
	return nil
}

func (d *detector) ifItParses(f format, line Span) *Layout {
	layout := &Layout{format: f, lineEnd: d.lineEnd}
	d.reader.Reset(d.head, line, d.offset, layout)
	if d.reader.parse(line); d.reader.Kind != Data {
		return nil
	}
	return layout
}

// table returns the layout whose header a line is: it has a wanted name as one of its cells.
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
		if len(names) > len(d.guessedNames) {
			d.guessedNames = names
		}
		found := d.wantedAmong(names)
		if found > bestFound || found > 0 && found == bestFound && len(names) > len(best.names) {
			bestFound = found
			best = layout
			best.header = string(header)
			best.setColumns(q, names)
		}
	}
	if best != nil && len(best.names) == 1 && q.Delimiter == 0 {
		best.delimiter = noDelimiter
	}
	return best
}

// wantedAmong counts the names that make a line a header.
func (d *detector) wantedAmong(names []string) int {
	var slots Slots
	for _, name := range names {
		slots |= d.query.slotsOfColumn(name)
	}
	if d.query.named != 0 {
		return bits.OnesCount64(uint64(slots & d.query.named))
	}
	if len(names) == 1 { // a word such as "date" proves nothing
		return 0
	}
	return bits.OnesCount64(uint64(slots & d.query.times.all))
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

// fallback is the layout of a text whose start shows none.
func (d *detector) fallback() *Layout {
	q := d.query
	layout := &Layout{lineEnd: d.lineEnd}
	switch {
	case q.named != 0: // the lines that have the keys may be rare
		layout.format = pairs
		layout.guessedNames = d.guessedNames
	case q.Delimiter != 0:
		layout.format = delimited
		layout.delimiter = q.Delimiter
		layout.setColumns(q, nil)
	}
	return layout
}
