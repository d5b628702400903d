package output

import (
	"bufio"
	"encoding/json"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
)

type cells map[*column.Def]record.Cell

func text(s string) record.Cell { return record.Cell{Text: s} }

// encode writes a table as a scan does, with each row in a block of its own.
func encode(t *testing.T, format string, config Config, rows ...cells) string {
	t.Helper()
	var out strings.Builder
	w, encoder := bufio.NewWriter(&out), Named(format).New(config)
	encoder.Begin(w)
	block := encoder.NewBlock()
	for _, byColumn := range rows {
		row := record.Row{Gate: record.DenyGate}
		for _, def := range encoder.Columns() {
			row.Cells = append(row.Cells, byColumn[def])
		}
		block.Add(&row)
		block.Write(w, false)
	}
	encoder.End(w, &record.Totals{Rows: int64(len(rows))})
	testkit.Must(t, w.Flush())
	return out.String()
}

func TestEachFormatOfLines(t *testing.T) {
	madeUp := &column.Def{Name: ".user"}
	config := Config{Columns: []*column.Def{column.Count, madeUp}}
	rows := []cells{{column.Count: record.Number(12), madeUp: text(`=a,"b"`)}, {column.Count: record.Number(3), madeUp: text("\x1b\xff")}, {}}
	for format, want := range map[string]string{
		"csv":   "count,.user\n12,\"'=a,\"\"b\"\"\"\n3,\x1b\uFFFD\n,\n",
		"tsv":   "count\t.user\n12\t'=a,\"b\"\n3\t\x1b\uFFFD\n\t\n",
		"jsonl": `{"count":12,".user":"=a,\"b\""}` + "\n" + `{"count":3,".user":"\u001b` + "\uFFFD\"}\n" + `{"count":null,".user":null}` + "\n",
		"list":  "12\t=a,\"b\"\n3\t\\x1b\uFFFD\n\t\n",
		"table": "count               .user\n   12 ████████████  =a,\"b\"\n    3 ███           \\x1b\uFFFD\n\n",
	} {
		if got := encode(t, format, config, rows...); got != want {
			t.Errorf("%s:\n got %q\nwant %q", format, got, want)
		}
	}
}

func TestALoneEmptyCellIsNoBlankLine(t *testing.T) {
	if got := encode(t, "csv", Config{Columns: []*column.Def{column.Pattern}}, cells{}); got != "pattern\n\"\"\n" {
		t.Errorf("got %q", got)
	}
}

func TestThePageChartsColumnsThatItsTableLacks(t *testing.T) {
	row := func(match string, count int64) cells {
		return cells{column.OriginalMatch: text(match), column.RegistrableDomain: text("example.com"), column.Count: record.Number(count)}
	}
	page := encode(t, "html", Config{Columns: []*column.Def{column.OriginalMatch}}, row("<b>\t", 1200), row("x", 34))
	for _, want := range []string{"Top domains, by occurrences", "<span>example.com</span>", "<b>1,234</b>", `<tr class=accepted><td>&lt;b&gt;\x09</td></tr>`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestSARIFIsOneDocumentForAnyNumberOfRows(t *testing.T) {
	row := cells{column.Source: text("a b.log"), column.SourceRow: record.Number(7), column.NormalizedHost: text("a.com"), column.Pattern: text("a[.]com")}
	for _, rows := range [][]cells{nil, {row}, {row, row}} {
		var log struct {
			Runs []struct{ Results []sarifResult }
		}
		testkit.Must(t, json.Unmarshal([]byte(encode(t, "sarif", Config{}, rows...)), &log))
		if len(log.Runs[0].Results) != len(rows) {
			t.Fatalf("%d results for %d rows", len(log.Runs[0].Results), len(rows))
		}
		for _, result := range log.Runs[0].Results {
			at := result.Locations[0].Physical
			if result.RuleID != "deny" || result.Message.Text != `a.com is denied by the pattern a\[.\]com` || at.Artifact.URI != "a%20b.log" || at.Region.StartLine != 7 {
				t.Errorf("got %+v", result)
			}
		}
	}
}

func TestEveryFormatIsFoundByItsNameAndExtensions(t *testing.T) {
	for _, spec := range Specs {
		if Named(spec.Name) != spec || len(spec.Defaults(Scan{})) == 0 {
			t.Errorf("%s needs a name of its own, and default columns", spec.Name)
		}
		for _, extension := range spec.Extensions {
			if WithExtension(extension) != spec {
				t.Errorf("%s is not %s's alone", extension, spec.Name)
			}
		}
	}
}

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
