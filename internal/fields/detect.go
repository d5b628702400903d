package fields

import (
	"bytes"
	"errors"
	"slices"
)

// A layout must show within this much of a text's start.
const (
	mostHeadLines = 100
	mostHeadBytes = 1 << 20
	// longestLaterLine keeps the first lines from waiting for one that is too long to be a record.
	longestLaterLine = 8 << 20
)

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
	hasNameInRow bool   // a line that is no header has a scanned field's name as a cell
	date         string // that a directive has stated
	needsMore    bool   // a header's quoted cell may go on past head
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
	layout := d.layoutOfHead()
	if layout != nil && layout.format == logLines && q.times.all != 0 && !d.findYear(layout) {
		return nil
	}
	return layout
}

func (d *detector) layoutOfHead() *Layout {
	if q := d.query; q.Template != nil {
		if !d.findLineEnd() {
			return nil
		}
		firstLine := bodyOf(d.head, Span{End: indexOrEnd(d.head[:min(len(d.head), mostHeadBytes)], 0, d.lineEnd)})
		route := newRoute(q.plans[0], d.head[firstLine.Start:firstLine.End])
		return &Layout{format: logLines, lineEnd: d.lineEnd, usual: q.plans[:1], route: route}
	}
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
	if d.hasNameInRow {
		return &Layout{lineEnd: d.lineEnd, fault: errNoHeader}
	}
	return d.fallback()
}

var errNoHeader = errors.New("the line that has the field's name is a row of data, so the table has no header; give the field's number and --delimiter")

// layoutOfLine returns the layout that a line proves, or nil.
func (d *detector) layoutOfLine(line Span) *Layout {
	body := bodyOf(d.head, line)
	text := d.head[body.Start:body.End]
	switch {
	case isBlankLine(text):
		return nil
	case bytes.HasPrefix(text, []byte(w3cDate)):
		d.date = dateIn(text[len(w3cDate):])
	case bytes.HasPrefix(text, []byte("#separator ")), bytes.HasPrefix(text, []byte("#fields\t")):
		return &Layout{format: zeek, lineEnd: d.lineEnd, delimiter: '\t', setSeparator: ",", unset: "-", empty: "(empty)"}
	case bytes.HasPrefix(text, []byte(w3cFields)) && bytes.IndexByte(text, ',') < 0: // with commas it is CSV, as Exchange writes it
		return &Layout{format: w3c, lineEnd: d.lineEnd, date: d.date}
	}
	if layout := d.logOf(line); layout != nil {
		return layout
	}
	if layout := d.table(line.Start); layout != nil {
		return layout
	}
	if d.query.Delimiter == 0 && d.parse(line, d.fallback()) && d.query.withCommonNames(d.reader.Has)&d.query.named != 0 {
		return d.fallback()
	}
	if isLastChance := d.query.named == 0 && text[0] != '#'; isLastChance {
		return d.fallback()
	}
	return nil
}

// logOf returns a layout if a line is JSON, or fits a template that no title would.
func (d *detector) logOf(line Span) *Layout {
	layout, r := &Layout{format: logLines, lineEnd: d.lineEnd}, d.reader
	isData := d.parse(line, layout)
	switch {
	case d.query.Delimiter != 0:
	case len(r.matched) > 0 && (!r.hasUnread || len(r.matched) > 1 || r.matched[0].holdsAnyLine()):
		layout.usual = slices.Clone(r.matched)
		layout.route = newRoute(r.matched[len(r.matched)-1], d.head[r.message.Start:r.message.End])
		layout.hasPairs = r.matched[0].isEnvelope
		return layout
	case isData && len(r.matched) == 0 && d.head[skipSpace(d.head, r.Body.Start)] == '{':
		return &Layout{format: jsonLines, lineEnd: d.lineEnd}
	}
	return nil
}

// parse reports whether a line is Data in a layout.
func (d *detector) parse(line Span, layout *Layout) bool {
	d.reader.Reset(d.head, line, d.offset, layout)
	d.reader.parse(line)
	return d.reader.Kind == Data
}

// fallback is the layout of a text whose start shows none.
func (d *detector) fallback() *Layout {
	q := d.query
	layout := &Layout{lineEnd: d.lineEnd}
	switch {
	case q.named == 0 && q.Delimiter != 0:
		layout.format = delimited
		layout.delimiter = q.Delimiter
		layout.setColumns(q, nil)
	case q.named != 0 || q.times.all != 0: // the lines that have the fields may be rare
		layout.format = logLines
		layout.hasPairs = true
		layout.guessedNames = d.guessedNames
	}
	return layout
}
