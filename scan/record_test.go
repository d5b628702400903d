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
	const unexported = 1
	if fields := reflect.TypeFor[Record]().NumField() - unexported; len(s.layout.columns) != len(column.All) || fields != len(column.All) {
		t.Errorf("Record has %d fields, for these columns:\n%v\nbut the columns are:\n%v", fields, column.Names(s.layout.columns), column.Names(column.All))
	}
}
