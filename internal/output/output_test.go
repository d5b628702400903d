package output

import (
	"bufio"
	"strings"
	"testing"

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

func TestNoCellStartsAFormula(t *testing.T) {
	config := Config{Columns: []*column.Def{column.OriginalMatch}}
	for cell, want := range map[string]string{
		"=1": "'=1", "+1": "'+1", "-1": "'-1", "@a": "'@a", "\t=1": "'\t=1", "\r=1": "\"'\r=1\"", "a=1": "a=1",
	} {
		if got := encode(t, "csv", config, cells{column.OriginalMatch: text(cell)}); got != "original_match\n"+want+"\n" {
			t.Errorf("%q is written as %q", cell, got)
		}
	}
}
