package output

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

func checkPage(t *testing.T, page string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func countedRow(match, domain string, count int64) cells {
	return cells{column.OriginalMatch: text(match), column.RegistrableDomain: text(domain), column.Count: record.Number(count)}
}

func TestThePageChartsColumnsThatItsTableLacks(t *testing.T) {
	page := encode(t, "html", Config{Columns: []*column.Def{column.OriginalMatch}},
		countedRow("<b>\t", "example.com", 1200), countedRow("x", "example.com", 34), countedRow("y", "example.org", 1))
	checkPage(t, page, "Top domains, by occurrences", "<span>example.com</span>", "<b>1,234</b>", `<td class=text>&lt;b&gt;\x09</td></tr>`)
}

func TestAChartOfOneBarIsLeftOut(t *testing.T) {
	row := countedRow("x", "example.com", 1)
	row[column.Time] = text("2026-03-04T09:00:00Z")
	page := encode(t, "html", Config{Columns: []*column.Def{column.Time}}, row, row)
	if strings.Contains(page, "<section") {
		t.Errorf("the page has a chart:\n%s", page)
	}
}

func TestThePageSaysHowItWasMade(t *testing.T) {
	page := encode(t, "html", Config{Version: "v1.2", SuffixList: "2026-01-01", Flags: []string{"--after=<", "--count"}})
	checkPage(t, page, "<dd>--after=&lt; --count</dd>", "domscan v1.2; suffix list 2026-01-01; Unicode ")
	if got := describePaths(append([]string{"-"}, strings.Fields("a b c d e f g h i j k")...)); got != "standard input, a, b, c, d, e, f, g, h, i, and 2 more" {
		t.Errorf("the inputs are %q", got)
	}
}

func TestThePageStartsWithHostDomainAndCount(t *testing.T) {
	columns := pageColumns(Scan{Counts: true})
	if got := column.Names(columns[:3]); !slices.Equal(got, []string{"normalized_host", "registrable_domain", "count"}) {
		t.Errorf("it starts with %q", got)
	}
	for _, usual := range column.Defaults() {
		if !slices.Contains(columns, usual) {
			t.Errorf("it lacks %s", usual.Name)
		}
	}
}

func TestTheTimelineWidensItsBarsAndLosesNoRow(t *testing.T) {
	start := time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)
	rows := []cells{{}}
	for _, minute := range []int{3000, 0, 59, 60, 1500} { // out of order, over 50 hours
		rows = append(rows, cells{column.Time: text(start.Add(time.Duration(minute) * time.Minute).Format(time.RFC3339))})
	}
	page := encode(t, "html", Config{Columns: []*column.Def{column.Time}}, rows...)
	checkPage(t, page, "Rows by time", "bar width: hour; highest: 2; without a time: 1",
		`"2026-03-04 00:00: 2"`, `"2026-03-04 01:00: 1"`, `"2026-03-04 02:00: 0"`, `"2026-03-05 01:00: 1"`, `"2026-03-06 02:00: 1"`)
	if bars := strings.Count(page, "<span title="); bars != 51 {
		t.Errorf("%d bars", bars)
	}
}

func TestATimelineOfDaysCountsOccurrences(t *testing.T) {
	day := func(date string, count int64) cells {
		return cells{column.Day: text(date), column.Count: record.Number(count)}
	}
	page := encode(t, "html", Config{Columns: []*column.Def{column.Day}}, day("2026-03-04", 5), day("2026-03-05", 1), day("2026-03-04", 2))
	checkPage(t, page, "Occurrences over time", `"2026-03-04: 7"`, `"2026-03-05: 1"`)
}

func TestTimesWithoutAYearHaveATimelineOfTheirOwn(t *testing.T) {
	var rows []cells
	for _, day := range []string{"2026-03-04", "07-01", "2026-03-05", "07-03"} {
		rows = append(rows, cells{column.Day: text(day)})
	}
	page := encode(t, "html", Config{Columns: []*column.Def{column.Day}}, rows...)
	checkPage(t, page, "<h2>Rows over time</h2>", "<h2>Rows over time, without a year</h2>")
	if bars := strings.Count(page, "<span title="); bars != 2+3 {
		t.Errorf("%d bars", bars)
	}
}
