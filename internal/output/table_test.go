package output

import (
	"bufio"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/record"
)

func TestTableFitsAnyWidth(t *testing.T) {
	columns := []record.Column{record.Count, record.NormalizedHost, record.OriginalMatch, record.StatusColumn}
	for width := 30; width < 140; width++ {
		var out strings.Builder
		w, table := bufio.NewWriter(&out), newTable(Config{Columns: columns, Width: width})
		for i, match := range []string{"https://例え.example.com/" + strings.Repeat("日本語", 20), "e\u0301👩‍👩‍👧", "x"} {
			var row record.Row
			row.Cells[record.Count], row.Cells[record.OriginalMatch].Text = record.Number(int64(100>>(3*i))), match
			row.Cells[record.NormalizedHost].Text, row.Cells[record.StatusColumn].Text = strings.Repeat("a.", 9*i)+"example.com", "ok"
			table.Write(w, table.AppendRow(nil, &row), false)
		}
		table.End(w, nil)
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
		for _, line := range lines[1:] {
			if got := uniseg.StringWidth(line); got > width || got != uniseg.StringWidth(lines[1]) {
				t.Fatalf("width %d: a line takes %d:\n%s", width, got, &out)
			}
		}
		if width >= 80 && (!strings.Contains(lines[1], strings.Repeat("█", barWidth)) || !strings.Contains(lines[3], ".example.com")) {
			t.Fatalf("width %d: no full bar, or a host lost its end:\n%s", width, &out)
		}
	}
}
