package scan

import (
	"reflect"
	"testing"

	"github.com/domscan/domscan/internal/column"
)

func TestRecordHasAFieldForEachColumn(t *testing.T) {
	s, err := New(Options{LineText: true, Times: true, Count: true})
	if err != nil {
		t.Fatal(err)
	}
	const unexported, onlyInTables = 1, 1 // Record.fields; row_key
	want := len(column.All) - onlyInTables
	if fields := reflect.TypeFor[Record]().NumField() - unexported; len(s.layout.columns) != want || fields != want {
		t.Errorf("Record has %d fields, for these columns:\n%v\nbut the columns are:\n%v", fields, column.Names(s.layout.columns), column.Names(column.All))
	}
}
