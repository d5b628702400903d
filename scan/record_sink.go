package scan

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/record"
)

// A recordLayout pairs columns with the fields of a Record, by name: source_row is SourceRow.
type recordLayout struct {
	columns []*column.Def
	fields  []int // the index of each column's
}

var (
	layoutWithLine    = sync.OnceValue(func() *recordLayout { return newRecordLayout(true) })
	layoutWithoutLine = sync.OnceValue(func() *recordLayout { return newRecordLayout(false) })
)

func recordLayoutFor(withLine bool) *recordLayout {
	if withLine {
		return layoutWithLine()
	}
	return layoutWithoutLine()
}

func newRecordLayout(withLine bool) *recordLayout {
	layout := &recordLayout{}
	for _, def := range column.All {
		name := strings.ReplaceAll(def.Name, "_", "")
		field, exists := reflect.TypeFor[Record]().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
		if exists && (withLine || def != column.Line) {
			layout.columns = append(layout.columns, def)
			layout.fields = append(layout.fields, field.Index[0])
		}
	}
	return layout
}

// fill copies a row to an empty Record, and returns the size of its texts.
func (l *recordLayout) fill(r *Record, row *record.Row) int {
	var texts strings.Builder // one allocation holds all of the record's strings
	size := len("65535")      // the port, which is a number in the row
	for i := range row.Cells {
		size += len(row.Cells[i].Text)
	}
	texts.Grow(size)
	fields := reflect.ValueOf(r).Elem()
	for i := range row.Cells {
		cell := &row.Cells[i]
		if cell.IsEmpty() {
			continue
		}
		field := fields.Field(l.fields[i])
		if field.CanInt() {
			field.SetInt(cell.Number)
			continue
		}
		start := texts.Len()
		if cell.IsNumber {
			texts.WriteString(strconv.FormatInt(cell.Number, 10))
		} else {
			texts.WriteString(cell.Text)
		}
		field.SetString(texts.String()[start:])
	}
	return size
}

var errLeftLoop = errors.New("the loop was left")

// A recordSink is the engine.Sink of a loop over Records.
type recordSink struct {
	layout *recordLayout
	yield  func(Record, error) bool
}

func (s *recordSink) NewBuffer() engine.Buffer { return &recordBuffer{sink: s} }

// Size is 0, since a scan's budget does not cover what it has handed to its caller.
func (*recordSink) Size() int64 { return 0 }

type recordBuffer struct {
	sink     *recordSink
	records  []Record
	textSize int
}

func (b *recordBuffer) Add(row *record.Row) {
	b.records = append(b.records, Record{})
	b.textSize += b.sink.layout.fill(&b.records[len(b.records)-1], row)
}

func (b *recordBuffer) Emit(progress engine.Progress) error {
	for i := range b.records {
		if !b.sink.yield(b.records[i], nil) {
			return errLeftLoop
		}
	}
	clear(b.records)
	b.records = b.records[:0]
	b.textSize = 0
	if progress.Failure != nil && !b.sink.yield(Record{}, (*InputError)(progress.Failure)) {
		return errLeftLoop
	}
	return nil
}

var recordSize = int(reflect.TypeFor[Record]().Size())

func (b *recordBuffer) Size() int { return recordSize*cap(b.records) + b.textSize }
