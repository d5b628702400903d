package output

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/domscan/domscan/internal/record"
)

const (
	// htmlRows is as many as a browser sorts without a pause.
	htmlRows   = 10_000
	htmlCharts = 15
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// page is one self-contained HTML page. Its table is capped; its figures are not.
type page struct {
	Config
	rows    [][]byte
	domains map[string]int64
	reasons [len(record.Reasons)]int64
	counted bool
}

func newHTML(c Config) Format { return &page{Config: c, domains: map[string]int64{}} }

// pageCells come before the visible ones in a rendered row.
var pageCells = []record.Column{record.RegistrableDomain, record.Count}

func (p *page) Needs() record.Columns { return record.SetOf(p.Columns...) | record.SetOf(pageCells...) }

func (p *page) AppendRow(dst []byte, row *record.Row) []byte {
	dst = appendVisibleCells(append(dst, 'A'+byte(row.Reason)), row, pageCells)
	dst[len(dst)-1] = '\t'
	return appendVisibleCells(dst, row, p.Columns)
}

func (*page) Begin(*bufio.Writer) {}

func (p *page) Write(_ *bufio.Writer, rows []byte, _ bool) {
	for line := range bytes.Lines(rows) {
		p.reasons[line[0]-'A']++
		domain, rest, _ := bytes.Cut(line[1:], []byte("\t"))
		written, _, _ := bytes.Cut(rest, []byte("\t"))
		count, _ := strconv.ParseInt(string(written), 10, 64)
		if p.counted = count > 0; len(domain) > 0 {
			p.domains[string(domain)] += max(count, 1)
		}
		if len(p.rows) < htmlRows {
			p.rows = append(p.rows, bytes.Clone(line))
		}
	}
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
	write(w, "<p class=note>domscan ", html.EscapeString(p.Version), "</p>\n<script>", pageScript, "</script>\n</html>\n")
}

func (p *page) writeTotals(w *bufio.Writer, totals *record.Totals) {
	write(w, "<dl id=totals>")
	for _, total := range [][2]string{
		{"rows", humanize.Comma(totals.Rows)}, {"registrable domains", humanize.Comma(int64(len(p.domains)))},
		{"candidates", humanize.Comma(totals.Candidates)}, {"inputs", humanize.Comma(int64(totals.Inputs))},
		{"text scanned", humanize.Bytes(uint64(totals.Bytes))},
	} {
		write(w, "<div><dt>", total[0], "</dt><dd>", total[1], "</dd></div>")
	}
	write(w, "</dl>\n")
	if len(totals.Errors) > 0 {
		write(w, "<section id=errors><h2>Not scanned in full</h2><ul>")
		for _, message := range totals.Errors {
			write(w, "<li>", html.EscapeString(string(AppendVisible(nil, message))), "</li>")
		}
		write(w, "</ul></section>\n")
	}
}

func (p *page) writeCharts(w *bufio.Writer) {
	statuses, reasons := map[string]int64{}, map[string]int64{}
	for reason, n := range p.reasons {
		if n > 0 {
			statuses[record.StatusNames[record.Reason(reason).Status()]] += n
			reasons[record.Reasons[reason].Code] += n
		}
	}
	delete(reasons, "")
	unit := "rows"
	if p.counted {
		unit = "occurrences"
	}
	write(w, "<div id=charts>")
	writeChart(w, "Top domains, by "+unit, p.domains)
	writeChart(w, "Rows by status", statuses)
	writeChart(w, "Rows by reason", reasons)
	write(w, "</div>\n")
}

func writeChart(w *bufio.Writer, title string, values map[string]int64) {
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(values[b], values[a]), strings.Compare(a, b))
	})
	write(w, "<section><h2>", title, "</h2><div class=chart>")
	for _, name := range names[:min(len(names), htmlCharts)] {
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
	for _, c := range p.Columns {
		write(w, "<th><button>", record.ColumnNames[c], "</button></th>")
	}
	write(w, "</tr></thead><tbody>\n")
	for _, line := range p.rows {
		write(w, "<tr class=", record.StatusNames[record.Reason(line[0]-'A').Status()], ">")
		for i, cell := range cellsOf(line)[len(pageCells):] {
			switch c := p.Columns[i]; {
			case isNumeric(c):
				write(w, "<td class=number>")
			case c == record.StatusColumn:
				write(w, "<td class=status>")
			default:
				write(w, "<td>")
			}
			write(w, html.EscapeString(cell), "</td>")
		}
		write(w, "</tr>\n")
	}
	write(w, "</tbody></table></div>\n")
}
