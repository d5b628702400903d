package fields

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/domscan/domscan/internal/stamp"
)

// A Kind says what a Record is.
type Kind uint8

// The kinds.
const (
	Data   Kind = iota
	Broken      // it is not written as its layout says, so it has no named fields
	Title       // text above a table's header, or a comment
	Header      // the names of a table's columns
	Filler      // a blank line, a directive, or the brackets around records
)

// A Record is a line, a row of a table or a JSON object, or a part of that; see elements.go. The records of a chunk leave no gaps.
type Record struct {
	Span
	// Body is the whole record without its line end, a byte order mark or the commas between objects.
	Body Span
	Kind Kind
	// Values are those of the wanted fields, in the order of the text.
	Values []Value
	// Has holds the fields that it has, even with no value.
	Has Slots
	// MissingCells is how many fewer than its header a row has.
	MissingCells int
	// CellsEnd is the end of Body, but for the empty cells that a row has beyond its header.
	CellsEnd int

	doubts
}

// doubts are what reading a record has shown beside its fields.
type doubts struct {
	hasUnread                     bool // it is an envelope whose message fits no layout
	isInJSON                      bool // that envelope is JSON
	mayBeShifted                  bool // its cells
	hasPairs, hasWordsBeforePairs bool
	hasRivalTimes                 bool // an element and the record around it each have one
}

// Part returns as much of Body as is in hand.
func (r *Record) Part() Span {
	start := min(max(r.Start, r.Body.Start), r.Body.End)
	return Span{start, max(min(r.End, r.Body.End), start)}
}

// A Reader takes the records of a chunk apart. It is not safe for concurrent use.
type Reader struct {
	// Record is the one in hand. It is valid until the reader moves.
	Record

	query    *Query
	paths    *pathNode
	strings  finder
	brackets bracketFinder

	shapes        shapes
	triesNextLine bool // against them or the route, before its end is known

	walkLegs walkFunc
	runs     [mostLegs]run

	withContext []byte
	text        []byte // up to the chunk's end
	from        int
	offset      int64 // of text in its source
	layout      *Layout

	// lines are those before the record in hand, or before counted where a record may have several.
	lines, counted int

	// What the record in hand is wrapped in, and what it holds.
	matched       []*plan
	envelope      envelope
	envelopeTimes []Span
	message       Span // within all envelopes
	elements      elements

	// For the line within a JSON envelope.
	inner     *Reader
	isInner   bool
	innerText []byte
	origins   []int32 // of each of its bytes
	innerTime stamp.Stamp

	stamps     stamp.Memo
	zoneName   string // the last that a record stated
	zone       *time.Location
	time       stamp.Stamp
	isTimeRead bool
	unescaped  []byte
	joined     []byte

	// room is for the lists that each record writes. Allocated alone, they would share cache lines with those of other workers.
	room struct {
		values  [8]Value
		matched [mostEnvelopes + 1]*plan
		times   [mostEnvelopes]Span
	}
}

// NewReader returns a Reader. Reset gives it a chunk.
func NewReader(q *Query) *Reader {
	r := &Reader{
		query: q, paths: q.paths, walkLegs: bestWalkFunc(),
		strings: finder{set: stringEndBytes()}, brackets: newBracketFinder(), shapes: shapes{follow: bestFollowFunc()},
	}
	r.Values, r.matched, r.envelopeTimes = r.room.values[:0], r.room.matched[:0], r.room.times[:0]
	return r
}

// Reset starts on the records in a span of a text, which is at an offset in its source. A nil layout is plain lines.
func (r *Reader) Reset(text []byte, records Span, offset int64, layout *Layout) {
	r.withContext = text
	r.text = text[:records.End]
	r.from = records.Start
	r.offset = offset
	r.layout = cmp.Or(layout, linesLayout)
	r.shapes.prepareFor(r.layout.format)
	hasShortcut := r.layout.format == jsonLines || r.layout.route != nil && len(r.layout.usual) == 1
	r.triesNextLine = hasShortcut && r.layout.lineEnd == '\n' && r.query.numbered == 0
	r.Rewind()
}

// Rewind goes back to before the first record.
func (r *Reader) Rewind() {
	r.Span = Span{r.from, r.from}
	r.elements.reset()
	r.lines = 0
	r.counted = r.from
}

// LineOf returns how many lines of the chunk end before text[i], which is in the record
// in hand or at its end. It holds only if the reader has been moved by Next alone.
func (r *Reader) LineOf(i int) int {
	switch {
	case r.layout.hasRecordsOverLines():
		r.lines += signedCount(r.text, r.counted, i, r.layout.lineEnd)
		r.counted = i
	case i == r.End && i > r.Start && r.text[i-1] == r.layout.lineEnd:
		return r.lines + 1
	}
	return r.lines
}

// signedCount counts a byte in text[from:to]. It is negative if to comes first.
func signedCount(text []byte, from, to int, c byte) int {
	if to < from {
		return -bytes.Count(text[to:from], []byte{c})
	}
	return bytes.Count(text[from:to], []byte{c})
}

// Layout returns that of the chunk.
func (r *Reader) Layout() *Layout { return r.layout }

// Next moves to the next record, and reports whether there is one.
func (r *Reader) Next() bool {
	if r.hasParts() && r.End < r.elements.end {
		r.enterPart(r.End)
		return true
	}
	if r.End >= len(r.text) {
		return false
	}
	if r.End > r.from && !r.layout.hasRecordsOverLines() {
		r.lines++
	}
	if !r.triesNextLine || !r.matchNextLine() {
		r.read(r.recordAt(r.End))
	}
	return true
}

// Seek moves to the record that holds text[i], and reports whether that is another one. It is fast forward.
func (r *Reader) Seek(i int) (moved bool) {
	i = min(max(i, r.from), len(r.text)-1)
	if r.Holds(i) {
		return false
	}
	if r.hasParts() && r.Body.Start <= i && i < r.elements.end {
		r.enterPart(i)
		return true
	}
	if r.hasParts() {
		r.End = r.elements.end
	}
	if i < r.Start {
		r.Rewind()
	}
	record := r.recordAt(r.End)
	if !record.Holds(i) {
		record = r.recordAt(r.layout.lastStart(&r.brackets, r.text, record.End, i, true))
	}
	r.read(record)
	if !r.Holds(i) {
		r.enterPart(i)
	}
	return true
}

// lineEndAt returns the index after the LF or CRLF at text[i], and reports whether there is one.
func (r *Reader) lineEndAt(i int) (end int, isThere bool) {
	if byteAt(r.text, i) == '\r' {
		i++
	}
	return i + 1, byteAt(r.text, i) == '\n'
}

func (r *Reader) recordAt(start int) Span {
	end, _ := r.layout.recordEnd(&r.brackets, r.text, start, true)
	return Span{start, end}
}

// read is parse, and then what the query makes of that. One without names needs the layout only
// for its times, so no record is broken to it, and its numbers count in every line.
func (r *Reader) read(record Span) {
	r.parse(record)
	if r.Kind != Data {
		r.Values = r.Values[:0]
		r.Has = 0
	}
	if r.Kind == Broken && r.query.named == 0 {
		r.Kind = Data
	}
	isAboveRows := r.Kind == Title || r.Kind == Header
	if isAboveRows && r.query.named == 0 && r.query.numbered != 0 {
		r.Kind = r.parseRow()
	}
	if r.query.numbered != 0 && !r.layout.numbersAreColumns {
		r.addNumberedWords()
	}
	r.finishRecord()
}

// finishRecord takes the steps that are the same in every layout.
func (r *Reader) finishRecord() {
	switch {
	case r.Kind != Data:
		r.elements.reset()
	case r.hasParts():
		r.startParts()
		r.enterPart(r.Start)
	default:
		if r.Has&r.query.message != 0 && !r.hasPairs {
			r.unwrapJSON()
		}
		r.giveCommonNames()
	}
}

func (r *Reader) parse(span Span) {
	body := bodyOf(r.text, span)
	if r.layout.format == jsonDocument {
		body = Span{r.layout.skipPunctuation(r.text[:span.End], span.Start), span.End}
	}
	r.startRecord(span, body)
	r.Kind = r.parseBody()
}

func (r *Reader) startRecord(span, body Span) {
	r.Span = span
	r.Body = body
	r.Kind = Data
	r.Values = r.Values[:0]
	r.Has = 0
	r.MissingCells = 0
	r.CellsEnd = body.End
	r.doubts = doubts{}
	r.matched, r.envelopeTimes, r.message = r.matched[:0], r.envelopeTimes[:0], body
	r.elements.reset()
	r.isTimeRead, r.innerTime = false, stamp.Stamp{}
}

func (r *Reader) parseBody() Kind {
	if isBlankLine(r.text[r.Body.Start:r.Body.End]) {
		return Filler
	}
	switch r.layout.format {
	case jsonDocument:
		return r.parseJSON(true)
	case delimited:
		return r.parseTableLine()
	case zeek, w3c:
		return r.parseLogRow()
	case jsonLines, logLines:
		return r.parseLine()
	}
	return Data
}

// bodyOf returns a line without its end, and without the byte order mark that joined files have anywhere.
func bodyOf(text []byte, line Span) Span {
	for line.End > line.Start && (text[line.End-1] == '\n' || text[line.End-1] == '\r') {
		line.End--
	}
	if bytes.HasPrefix(text[line.Start:line.End], []byte(byteOrderMark)) {
		line.Start += len(byteOrderMark)
	}
	return line
}

func isBlankLine(text []byte) bool { return skipSpace(text, 0) == len(text) }

// add notes a field of the record, and its value if it has one.
func (r *Reader) add(v Value) {
	r.Has |= v.Slots
	if v.Slots != 0 && !isNoValue(r.text[v.Start:v.End]) {
		r.Values = append(r.Values, v)
	}
}

// addNumberedWords adds the fields that are given by number, where that counts a line's words.
func (r *Reader) addNumberedWords() {
	line := r.text[:r.Body.End]
	for slot := range r.query.numbered.All {
		word := Span{End: r.Body.Start}
		for range r.query.numbers[slot] {
			word = nextWord(line, word.End)
			if word.Start == len(line) {
				break
			}
		}
		r.add(wordValue(line, word, slot.set()))
	}
	r.sortValues()
}

func (r *Reader) sortValues() {
	slices.SortStableFunc(r.Values, func(a, b Value) int { return cmp.Compare(a.Start, b.Start) })
}

// plain returns a value's text, with its escapes undone. It is valid until the next call.
func (r *Reader) plain(v *Value) []byte {
	if !v.IsEscaped() {
		return r.text[v.Start:v.End]
	}
	r.unescaped = v.AppendTo(r.unescaped[:0], r.text)
	return r.unescaped
}

// AppendField appends the text of a field of the record in hand. Several values are joined by commas.
func (r *Reader) AppendField(dst []byte, slot Slot) []byte {
	start := len(dst)
	for i := range r.Values {
		if v := &r.Values[i]; v.Slots.Has(slot) {
			if len(dst) > start {
				dst = append(dst, ',')
			}
			dst = v.AppendTo(dst, r.text)
		}
	}
	return dst
}

// NameOf returns what the text calls a field. For a number, that is its column's name, if it has one.
func (r *Reader) NameOf(slot Slot) string {
	number, names := r.query.numbers[slot], r.layout.names
	if r.layout.numbersAreColumns && 0 < number && number <= len(names) {
		return names[number-1]
	}
	return r.query.names[slot]
}

// Declared returns the fields that the chunk's header has.
func (r *Reader) Declared() Slots { return r.layout.has }
