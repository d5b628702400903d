package scan

import (
	"reflect"
	"testing"

	"github.com/domscan/domscan/internal/column"
)

func TestRecordHasAFieldForEachColumn(t *testing.T) {
	layout := recordLayoutFor(true)
	if fields := reflect.TypeFor[Record]().NumField(); len(layout.columns) != len(column.All) || fields != len(column.All) {
		t.Errorf("Record has %d fields, for these columns:\n%v\nbut the columns are:\n%v", fields, column.Names(layout.columns), column.Names(column.All))
	}
}
