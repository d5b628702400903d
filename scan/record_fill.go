package scan

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/stamp"
)

// A recordLayout pairs columns with the fields of a Record, by name: source_row is SourceRow.
type recordLayout struct {
	columns []*column.Def // those of the input's fields come last
	fields  []int         // the index of each other column's
}

func (l *recordLayout) hasInputFields() bool { return len(l.columns) > len(l.fields) }

func (s *Scanner) compileLayout(o *Options) error {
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
		if index, exists := fieldIndexOf(def); exists && isAskedFor {
			layout.columns = append(layout.columns, def)
			layout.fields = append(layout.fields, index)
		}
	}
	for _, def := range s.byColumns {
		if def.ListField == "" {
			layout.columns = withColumn(layout.columns, def)
		}
	}
	for _, field := range listFieldsOf(o) {
		layout.columns = append(layout.columns, column.Named("list."+field))
	}
	for _, field := range o.RecordFields {
		if fieldOf(field) == "" {
			return errors.New("a name in RecordFields is empty")
		}
		layout.columns = withColumn(layout.columns, column.OfField(fieldOf(field)))
	}
	return nil
}

func fieldIndexOf(def *column.Def) (index int, exists bool) {
	index, exists = recordFields()[strings.ReplaceAll(def.Name, "_", "")]
	return index, exists
}

// recordFields gives the index of each field of a Record, by its name in lower case.
var recordFields = sync.OnceValue(func() map[string]int {
	indexes := map[string]int{}
	for field := range reflect.TypeFor[Record]().Fields() {
		indexes[strings.ToLower(field.Name)] = field.Index[0]
	}
	return indexes
})

// A recordFiller makes Records of rows. It finds the fields of its own Record once, since reflection is slow.
type recordFiller struct {
	layout  *recordLayout
	record  Record
	texts   []textField
	numbers []numberField
	joined  []byte
}

type textField struct {
	cell       int
	to         *string
	start, end int // in joined
}

type numberField struct {
	cell int
	to   *int64
}

func (l *recordLayout) newFiller() *recordFiller {
	f := &recordFiller{layout: l}
	fields := reflect.ValueOf(&f.record).Elem()
	for cell, index := range l.fields {
		if field := fields.Field(index).Addr(); field.Elem().CanInt() {
			f.numbers = append(f.numbers, numberField{cell: cell, to: pointerTo[int64](field)})
		} else {
			f.texts = append(f.texts, textField{cell: cell, to: pointerTo[string](field)})
		}
	}
	return f
}

// pointerTo also converts a pointer to a type such as Status.
func pointerTo[T string | int64](field reflect.Value) *T {
	pointer, _ := reflect.TypeAssert[*T](field.Convert(reflect.TypeFor[*T]()))
	return pointer
}

// fill copies a row to the filler's Record, and returns the size of its texts.
func (f *recordFiller) fill(row *record.Row) int {
	for _, field := range f.numbers {
		*field.to = row.Cells[field.cell].Number
	}
	joined := f.joined[:0]
	for i := range f.texts {
		field := &f.texts[i]
		field.start = len(joined)
		switch cell := &row.Cells[field.cell]; {
		case cell.IsNumber: // the port, or a redacted source
			joined = strconv.AppendInt(joined, cell.Number, 10)
		case cell.Text != "":
			joined = append(joined, cell.Text...)
		}
		field.end = len(joined)
	}
	f.joined = joined
	texts := string(joined) // one allocation holds all of the record's strings
	for i := range f.texts {
		field := &f.texts[i]
		*field.to = texts[field.start:field.end]
	}
	if f.layout.hasInputFields() {
		f.record.fields = f.layout.namedValues(row)
	}
	return len(texts)
}

func (l *recordLayout) namedValues(row *record.Row) column.Facts {
	facts := column.StartFacts(nil, stamp.None)
	for i := len(l.fields); i < len(l.columns); i++ {
		facts = column.AppendFact(facts, []byte(l.columns[i].Name))
		facts = column.AppendFact(facts, []byte(row.Cells[i].Text))
	}
	return column.Facts(facts)
}
