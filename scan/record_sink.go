package scan

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/stamp"
)

// A recordLayout pairs columns with the fields of a Record, by name: source_row is SourceRow.
type recordLayout struct {
	columns []*column.Def // those of the input's fields come last
	fields  []int         // the index of each other column's
}

func (s *Scanner) compileRecords(o *Options) error {
	layout := &s.layout
	for _, def := range column.All {
		isAskedFor := true
		switch {
		case def == column.Line:
			isAskedFor = o.LineText
		case def.Needs.Has(column.NeedsTime):
			isAskedFor = o.Times || slices.Contains(s.byColumns, def)
		case def.Needs.Has(column.NeedsTimes):
			isAskedFor = o.Times && o.counts()
		}
		if index, exists := recordFields()[strings.ReplaceAll(def.Name, "_", "")]; exists && isAskedFor {
			layout.columns = append(layout.columns, def)
			layout.fields = append(layout.fields, index)
		}
	}
	for _, def := range s.byColumns {
		layout.columns = withColumn(layout.columns, def)
	}
	for _, field := range o.RecordFields {
		if fieldOf(field) == "" {
			return errors.New("a name in RecordFields is empty")
		}
		layout.columns = withColumn(layout.columns, column.OfField(fieldOf(field)))
	}
	return nil
}

// recordFields gives the index of each field of a Record, by its name in lower case.
var recordFields = sync.OnceValue(func() map[string]int {
	indexes := map[string]int{}
	for field := range reflect.TypeFor[Record]().Fields() {
		indexes[strings.ToLower(field.Name)] = field.Index[0]
	}
	return indexes
})

// fill copies a row to an empty Record, and returns the size of its texts.
func (l *recordLayout) fill(r *Record, row *record.Row) int {
	var texts strings.Builder // one allocation holds all of the record's strings
	size := len("65535")      // the port, which is a number in the row
	for i := range row.Cells {
		size += len(row.Cells[i].Text)
	}
	texts.Grow(size)
	fields := reflect.ValueOf(r).Elem()
	for i := range l.fields {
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
	if len(l.columns) > len(l.fields) {
		r.fields = l.namedValues(row)
	}
	return size
}

func (l *recordLayout) namedValues(row *record.Row) column.Facts {
	facts := column.StartFacts(nil, stamp.None)
	for i := len(l.fields); i < len(l.columns); i++ {
		facts = column.AppendFact(facts, []byte(l.columns[i].Field))
		facts = column.AppendFact(facts, []byte(row.Cells[i].Text))
	}
	return column.Facts(facts)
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
