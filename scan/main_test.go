package scan_test

import (
	"bytes"
	"iter"
	"testing"

	"go.uber.org/goleak"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var allModes = []scan.Mode{scan.FindSchemes, scan.FindWWW, scan.FindBare, scan.FindIP, scan.FindDefanged, scan.FindRelative}

func newScanner(t testing.TB, o scan.Options) *scan.Scanner {
	t.Helper()
	s, err := scan.New(o)
	testkit.Must(t, err)
	return s
}

func collect(all iter.Seq2[scan.Record, error]) (records []scan.Record, errs []error) {
	for r, err := range all {
		if err != nil {
			errs = append(errs, err)
		} else {
			records = append(records, r)
		}
	}
	return records, errs
}

// sound returns the records of a scan that must have no error.
func sound(t testing.TB, all iter.Seq2[scan.Record, error]) []scan.Record {
	t.Helper()
	records, errs := collect(all)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return records
}

func scanText(t testing.TB, o scan.Options, text string) []scan.Record {
	t.Helper()
	return sound(t, newScanner(t, o).Reader(t.Context(), "text", bytes.NewReader([]byte(text))))
}

func column[T comparable](records []scan.Record, of func(*scan.Record) T) []T {
	values := make([]T, len(records))
	for i := range records {
		values[i] = of(&records[i])
	}
	return values
}

func hostsOf(records []scan.Record) []string {
	return column(records, func(r *scan.Record) string { return r.NormalizedHost })
}
