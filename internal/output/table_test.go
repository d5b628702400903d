package output

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

func TestTableFitsAnyWidth(t *testing.T) {
	var rows []cells
	for i, match := range []string{"https://例え.example.com/" + strings.Repeat("日本語", 20), "e\u0301👩‍👩‍👧", "x"} {
		rows = append(rows, cells{
			column.Count: record.Number(int64(100 >> (3 * i))), column.OriginalMatch: text(match),
			column.NormalizedHost: text(strings.Repeat("a.", 9*i) + "example.com"), column.Status: text("ok"),
		})
	}
	for width := 30; width < 140; width++ {
		out := encode(t, "table", Config{Columns: []*column.Def{column.Count, column.NormalizedHost, column.OriginalMatch, column.Status}, Width: width}, rows...)
		lines := strings.Split(strings.TrimSuffix(out, "\n"), "\n")
		for _, line := range lines[1:] {
			if got := uniseg.StringWidth(line); got > width || got != uniseg.StringWidth(lines[1]) {
				t.Fatalf("width %d: a line takes %d:\n%s", width, got, out)
			}
		}
		if width >= 80 && (!strings.Contains(lines[1], strings.Repeat("█", barWidth)) || !strings.Contains(lines[3], ".example.com")) {
			t.Fatalf("width %d: no full bar, or a host lost its end:\n%s", width, out)
		}
	}
}

func TestTheHostIsCutLast(t *testing.T) {
	const host = "downloads.eu-central-1.storage.cloud.example.co.uk"
	row := cells{
		column.NormalizedHost: text(host), column.RegistrableDomain: text("example.co.uk"), column.Status: text("accepted"),
		column.Source: text("/var/log/nginx/access.log.1"), column.SourceRow: record.Number(123456), column.OriginalMatch: text("https://" + host + "/a/b"),
	}
	for width := 70; width < 160; width++ {
		out := encode(t, "table", Config{Columns: tableColumns(Scan{}), Width: width}, row)
		if !strings.Contains(out, "\n"+host+gap) || !strings.Contains(out, "123456") {
			t.Fatalf("width %d: the host or the number is cut:\n%s", width, out)
		}
	}
}

func TestTheBarsGoBeforeTheHostIsCut(t *testing.T) {
	row := cells{column.Count: record.Number(3261), column.NormalizedHost: text("www.semicomplete.com")}
	if out := encode(t, "table", Config{Columns: tableColumns(Scan{Counts: true}), Width: 40}, row); !strings.Contains(out, "3261  www.semicomplete.com") {
		t.Errorf("got\n%s", out)
	}
}
