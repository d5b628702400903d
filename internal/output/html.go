package output

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// htmlSpec is one self-contained page. Its table is capped; its figures are not.
var htmlSpec = &Spec{Name: "html", Extensions: []string{".html", ".htm"}, Defaults: usualColumns, New: newPage}

const (
	// htmlRows is as many as a browser sorts without a pause.
	htmlRows = 10_000
	htmlBars = 15
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

type page struct {
	columns []*column.Def // of the table
	version string

	rows     []shownRow
	rowsSize int64
	domains  map[string]int64
	reasons  record.ReasonCounts
	counted  bool
}

func newPage(c Config) Encoder {
	return &page{columns: c.Columns, version: c.Version, domains: map[string]int64{}}
}

// Columns adds the two that the charts need, whether the table has them or not.
func (p *page) Columns() []*column.Def {
	return append(slices.Clone(p.columns), column.RegistrableDomain, column.Count)
}

func (p *page) NewBlock() Block {
	return &shownBlock{countColumn: len(p.columns) + 1, take: p.take}
}

func (*page) Begin(*bufio.Writer) {}

func (p *page) take(_ *bufio.Writer, rows []shownRow, _ bool) {
	for _, row := range rows {
		p.reasons[row.reason]++
		p.counted = row.count > 0
		if domain := row.cells[len(p.columns)]; domain != "" {
			p.domains[strings.Clone(domain)] += max(row.count, 1) // a clone, or the map would keep the whole row
		}
	}
	p.countSize(rows)
	p.rows = append(p.rows, rows[:min(len(rows), htmlRows-len(p.rows))]...)
}

func (p *page) End(w *bufio.Writer, totals *record.Totals) {
	script := sha256.Sum256([]byte(pageScript))
	write(w, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-`,
		base64.StdEncoding.EncodeToString(script[:]), `'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>domscan report</title>
<style>`, pageStyle, "</style>\n<h1>domscan report</h1>\n",
		"<p class=note>A row says what the text contains, not that the name exists, is safe or belongs to anyone.</p>\n")
	p.writeTotals(w, totals)
	p.writeCharts(w)
	p.writeTable(w, totals.Rows)
	write(w, "<p class=note>domscan ", html.EscapeString(p.version), "</p>\n<script>", pageScript, "</script>\n</html>\n")
}

func (p *page) writeTotals(w *bufio.Writer, totals *record.Totals) {
	write(w, "<dl id=totals>")
	for _, total := range []struct{ name, value string }{
		{"rows", humanize.Comma(totals.Rows)}, {"registrable domains", humanize.Comma(int64(len(p.domains)))},
		{"candidates", humanize.Comma(totals.Candidates)}, {"inputs", humanize.Comma(int64(totals.Inputs))},
		{"text scanned", humanize.Bytes(uint64(totals.Bytes))},
	} {
		write(w, "<div><dt>", total.name, "</dt><dd>", total.value, "</dd></div>")
	}
	write(w, "</dl>\n")
	if len(totals.Errors) > 0 {
		write(w, "<section id=errors><h2>Not scanned in full</h2><ul>")
		for _, message := range totals.Errors {
			write(w, "<li>", html.EscapeString(visible(message)), "</li>")
		}
		write(w, "</ul></section>\n")
	}
}

func (p *page) writeCharts(w *bufio.Writer) {
	statuses := p.reasons.ByStatus()
	maps.DeleteFunc(statuses, func(_ string, n int64) bool { return n == 0 })
	unit := "rows"
	if p.counted {
		unit = "occurrences"
	}
	write(w, "<div id=charts>")
	writeChart(w, "Top domains, by "+unit, p.domains)
	writeChart(w, "Rows by status", statuses)
	writeChart(w, "Rows by reason", p.reasons.ByCode())
	write(w, "</div>\n")
}

func writeChart(w *bufio.Writer, title string, values map[string]int64) {
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(values[b], values[a]), strings.Compare(a, b))
	})
	write(w, "<section><h2>", title, "</h2><div class=chart>")
	for _, name := range names[:min(len(names), htmlBars)] {
		write(w, "<span>", html.EscapeString(name), "</span>",
			fmt.Sprintf(`<i style="width:%.1f%%"></i>`, 100*float64(values[name])/float64(values[names[0]])),
			"<b>", humanize.Comma(values[name]), "</b>")
	}
	if len(names) == 0 {
		write(w, "<span class=note>None</span>")
	}
	write(w, "</div></section>\n")
}

func (p *page) writeTable(w *bufio.Writer, rows int64) {
	write(w, "<h2>Rows</h2>\n<p id=cap class=note>The table holds at most ", humanize.Comma(htmlRows), " rows: here ",
		humanize.Comma(int64(len(p.rows))), " of ", humanize.Comma(rows), ". The figures above cover all of them.</p>\n",
		`<p><input id=search type=search placeholder="Search the rows" aria-label="Search the rows"> <output id=shown></output></p>`,
		"\n<div id=scroll><table><thead><tr>")
	for _, def := range p.columns {
		write(w, "<th><button>", html.EscapeString(def.Name), "</button></th>")
	}
	write(w, "</tr></thead><tbody>\n")
	for _, row := range p.rows {
		write(w, "<tr class=", record.StatusNames[row.reason.Status()], ">")
		for i, def := range p.columns {
			write(w, cellTag(def), html.EscapeString(row.cells[i]), "</td>")
		}
		write(w, "</tr>\n")
	}
	write(w, "</tbody></table></div>\n")
}

func cellTag(def *column.Def) string {
	switch {
	case def.Type == column.Number:
		return "<td class=number>"
	case def == column.Status:
		return "<td class=status>"
	}
	return "<td>"
}
func (*page) Size() int64          { return 0 }
func (*page) countSize([]shownRow) {}
