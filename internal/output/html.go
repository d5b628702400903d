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
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
)

// htmlSpec is one self-contained page. Its table is capped; its figures are not.
var htmlSpec = &Spec{Name: "html", Extensions: []string{".html", ".htm"}, Defaults: pageColumns, New: newPage}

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

// leadingColumns say what a row is and where it was found.
var leadingColumns = []*column.Def{column.Status, column.Source, column.SourceRow, column.OriginalMatch}

// pageColumns are the usual ones, with those that a reader looks for first.
func pageColumns(scan Scan) []*column.Def {
	columns := []*column.Def{column.NormalizedHost, column.RegistrableDomain}
	if scan.Counts {
		columns = append(columns, column.Count)
	}
	if scan.Denies {
		columns = append(append(columns, column.Pattern), whyListed(scan)...)
	}
	if scan.HasTimes && scan.Counts {
		columns = append(columns, column.FirstSeen, column.LastSeen)
	} else if scan.HasTimes {
		columns = append(columns, column.Time)
	}
	columns = append(columns, leadingColumns...)
	return append(columns, slices.DeleteFunc(column.Defaults(), func(def *column.Def) bool { return slices.Contains(columns, def) })...)
}

type page struct {
	config  Config
	columns []*column.Def // of the table

	rows     []shownRow
	rowsSize int
	domains  map[string]int64
	reasons  record.ReasonCounts
	timeline *timeline // nil without times
	counted  bool
}

func newPage(c Config) Encoder {
	return &page{config: c, columns: c.Columns, domains: map[string]int64{}, timeline: newTimeline(c.Columns)}
}

// isMinor reports whether a column is hidden until the reader asks for all. The user has not named it.
func (p *page) isMinor(def *column.Def) bool {
	isLeading := def == column.NormalizedHost || def == column.RegistrableDomain || slices.Contains(leadingColumns, def)
	isCrowdedOut := def == column.OriginalMatch && slices.Contains(p.columns, column.LastSeen) // two times take its room
	return def.Default && (!isLeading || isCrowdedOut) && !p.config.ListsColumns
}

func (p *page) Size() int64 {
	const domainSize = 96 // of the usual length, in the map and then in the chart
	return int64(p.rowsSize + domainSize*len(p.domains))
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
		if p.timeline != nil {
			p.timeline.add(&row)
		}
		if len(p.rows) < htmlRows {
			p.rows = append(p.rows, row)
			p.rowsSize += row.size()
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
<style>`, pageStyle, "</style>\n<h1>domscan report</h1>\n")
	p.writeHeader(w, totals)
	p.writeTotals(w, totals)
	p.writeCharts(w)
	p.writeTable(w, totals.Rows)
	write(w, "<p class=note>A row says what the text contains, not that the name exists, is safe or belongs to anyone.</p>\n",
		"<script>", pageScript, "</script>\n</html>\n")
}

// writeHeader says how the page was made.
func (p *page) writeHeader(w *bufio.Writer, totals *record.Totals) {
	versions := fmt.Sprintf("domscan %s; suffix list %s; Unicode %s", p.config.Version, p.config.SuffixList, idn.UnicodeVersion)
	write(w, "<dl id=made>")
	for _, fact := range []struct{ name, value string }{
		{"Inputs", describePaths(totals.Paths)}, {"Flags", cmp.Or(strings.Join(p.config.Flags, " "), "none")}, {"Versions", versions},
	} {
		write(w, "<dt>", fact.name, "</dt><dd>", html.EscapeString(visible(fact.value)), "</dd>")
	}
	write(w, "</dl>\n")
}

func describePaths(paths []string) string {
	const mostNamed = 10
	var names []string
	for _, path := range paths[:min(len(paths), mostNamed)] {
		if path == "-" {
			path = "standard input"
		}
		names = append(names, path)
	}
	if len(paths) > mostNamed {
		names = append(names, "and "+humanize.Comma(int64(len(paths)-mostNamed))+" more")
	}
	return cmp.Or(strings.Join(names, ", "), "not shown") // under --redact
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
	if p.timeline != nil {
		p.timeline.write(w, p.counted)
	}
	write(w, "<div id=charts>")
	writeChart(w, "Top domains, by "+unit, p.domains)
	writeChart(w, "Rows by status", statuses)
	writeChart(w, "Rows by reason", p.reasons.ByCode())
	write(w, "</div>\n")
}

// writeChart leaves out a chart of fewer than two bars, which compares nothing.
func writeChart(w *bufio.Writer, title string, values map[string]int64) {
	if len(values) < 2 {
		return
	}
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(values[b], values[a]), strings.Compare(a, b))
	})
	write(w, "<section><h2>", title, "</h2><div class=chart>")
	for _, name := range names[:min(len(names), htmlBars)] {
		write(w, "<span>", html.EscapeString(name), "</span>",
			fmt.Sprintf(`<i style="width:%.1f%%"></i>`, 100*float64(values[name])/float64(values[names[0]])),
			"<b>", humanize.Comma(values[name]), "</b>")
	}
	write(w, "</div></section>\n")
}

func (p *page) writeTable(w *bufio.Writer, rows int64) {
	write(w, "<h2>Rows</h2>\n")
	if rows > htmlRows {
		write(w, "<p id=cap class=note>The table holds the first ", humanize.Comma(htmlRows), " of ", humanize.Comma(rows), " rows. The figures above cover all of them.</p>\n")
	}
	write(w, `<p><input id=search type=search placeholder="Search the rows" aria-label="Search the rows">`)
	if slices.ContainsFunc(p.columns, p.isMinor) {
		write(w, " <label><input id=all type=checkbox> All columns</label>")
	}
	write(w, " <output id=shown></output></p>\n<div id=scroll><table><thead><tr>")
	classes := make([]string, len(p.columns))
	for i, def := range p.columns {
		classes[i] = p.classOf(def)
		write(w, "<th", classes[i], "><button>", html.EscapeString(def.Name), "</button></th>")
	}
	write(w, "</tr></thead><tbody>\n")
	for _, row := range p.rows {
		write(w, "<tr class=", record.StatusNames[row.reason.Status()], ">")
		for i, class := range classes {
			cell := html.EscapeString(row.cells[i])
			if p.columns[i].Display.KeepsEnd {
				cell = "<bdo dir=ltr>" + cell + "</bdo>" // the style cuts such a cell at its start
			}
			write(w, "<td", class, ">", cell, "</td>")
		}
		write(w, "</tr>\n")
	}
	write(w, "</tbody></table></div>\n")
}

// classOf returns the attribute of a column's cells.
func (p *page) classOf(def *column.Def) string {
	switch {
	case p.isMinor(def):
		return " class=minor"
	case def.Type == column.Number:
		return " class=number"
	case def == column.Status:
		return " class=status"
	case def.Display.Priority == column.FreeText:
		return " class=text"
	}
	return ""
}
