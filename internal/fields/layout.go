package fields

import (
	"slices"
	"strings"
	"time"
)

// A format is a family of layouts.
type format uint8

const (
	plainLines format = iota
	jsonLines
	jsonDocument // an array of records, or records that span or share lines
	delimited
	zeek
	w3c
	logLines // each of which says itself how it is written; see line.go
)

var recordNames = [...]string{
	plainLines: "a line", jsonLines: "JSON", jsonDocument: "JSON", delimited: "a row under the header",
	zeek: "a row under #fields", w3c: "a row under #Fields", logLines: "key=value pairs or a known log's line",
}

// A Layout says how the records of a part of a text are written. It does not change once a chunk has it.
type Layout struct {
	format    format
	lineEnd   byte // LF, or CR in a text that has no LF
	delimiter byte
	fault     error // why the fields cannot be told, if that is sure
	// isWrapped says that a JSON document's records stand in {"Records":[…]}.
	isWrapped bool

	// usual are the plans that fit the text's first line, from its outermost envelope inward.
	usual []*plan
	route *route // of that line through the last of them, or nil
	// hasPairs says that a line which is in no envelope, and fits nothing else, may be key=value pairs.
	hasPairs bool
	// year is that of the stamps without one, if it is known. month is that of the stamp which it was taken from, if that came first.
	year  int
	month time.Month

	names   []string // of the columns
	columns []column // up to the last one that is wanted
	has     Slots    // what the columns hold
	// numbersAreColumns says that a field's number counts the columns, and not the words of a line.
	numbersAreColumns bool
	// leastCells is how many a row needs to have one that is scanned.
	leastCells int

	header      string // a table's line of names, without its end
	headerStart int64  // in the text; what comes before is a title
	isInDoubt   bool   // the header may be a title, or a row has come that may be another header
	// guessedNames are the cells of the line that is most like a header, in a text that has none of the wanted names.
	guessedNames []string

	spellings [][]byte // see setSpellings

	// These are as the directives state them.
	setSeparator string // divides the members of a Zeek set
	unset, empty string // stand for no value in Zeek's cells
	date         string // of a W3C log's times
}

// A column is what is wanted of one.
type column struct {
	slots Slots
	isSet bool
}

// linesLayout is that of a chunk that has no other.
var linesLayout = &Layout{lineEnd: '\n'}

// setColumns finds the wanted fields among the names of a header. A name in the very same letter case comes first.
func (l *Layout) setColumns(q *Query, names []string) {
	l.names = names
	l.columns = nil
	l.has = 0
	l.leastCells = 0
	l.numbersAreColumns = q.named != 0 || l.format == delimited
	for i, name := range names {
		for slot := range q.groupsOfColumn(name).All {
			l.want(q, i, slot)
		}
	}
	for slot, wanted := range q.names {
		isWanted := func(name string) bool { return name == wanted }
		if !slices.Contains(names, wanted) {
			isWanted = func(name string) bool { return strings.EqualFold(name, wanted) }
		}
		for i, name := range names {
			if q.numbers[slot] == 0 && isWanted(name) {
				l.want(q, i, Slot(slot))
			}
		}
		const mostColumns = 1 << 16 // a larger number must not cost its size in memory
		if number := q.numbers[slot]; l.numbersAreColumns && 0 < number && number <= mostColumns {
			l.want(q, number-1, Slot(slot))
		}
	}
	l.has = q.withCommonNames(l.has)
	l.setSpellings(q)
}

func (l *Layout) want(q *Query, index int, slot Slot) {
	for len(l.columns) <= index {
		l.columns = append(l.columns, column{})
	}
	l.columns[index].slots |= slot.set()
	l.has |= slot.set()
	if q.withCommonNames(slot.set())&q.scanned != 0 && (l.leastCells == 0 || index < l.leastCells) {
		l.leastCells = index + 1
	}
}

func (l *Layout) hasRecordsOverLines() bool { return l.format == jsonDocument || l.format == delimited }

// RecordName says what a record in this layout is, for a message about one that is not.
func (l *Layout) RecordName() string {
	if len(l.usual) > 0 && !l.usual[len(l.usual)-1].isEnvelope {
		return "a line of " + l.usual[len(l.usual)-1].name
	}
	return recordNames[l.format]
}

// Fault returns why no field of the text can be read, or nil.
func (l *Layout) Fault() error { return l.fault }

// ColumnNames returns those of the header, if there is one.
func (l *Layout) ColumnNames() []string { return l.names }

// LineEnd returns the byte that ends a line.
func (l *Layout) LineEnd() byte { return l.lineEnd }

// IsJSONLines reports whether each line is a JSON object.
func (l *Layout) IsJSONLines() bool { return l.format == jsonLines }

// Delimiter returns the byte between the cells of a CSV or TSV text, and 0 for any other.
func (l *Layout) Delimiter() byte {
	switch {
	case l.format != delimited:
		return 0
	case l.delimiter == noDelimiter:
		return ','
	}
	return l.delimiter
}
