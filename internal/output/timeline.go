package output

import (
	"bufio"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/domscan/domscan/internal/column"
)

// A timeStep is the width of a timeline's bars. Each is a multiple of the one before, so bars can be joined as the span grows.
type timeStep struct {
	size         time.Duration
	name, layout string
}

const (
	oneDay   = 24 * time.Hour
	toMinute = "2006-01-02 15:04"
	mostBars = 170 // a week of hours
)

var timeSteps = []timeStep{
	{time.Second, "second", time.DateTime}, {10 * time.Second, "10 seconds", time.DateTime},
	{time.Minute, "minute", toMinute}, {10 * time.Minute, "10 minutes", toMinute},
	{time.Hour, "hour", toMinute}, {6 * time.Hour, "6 hours", toMinute},
	{oneDay, "day", time.DateOnly}, {7 * oneDay, "week", time.DateOnly},
	{28 * oneDay, "4 weeks", time.DateOnly}, {364 * oneDay, "52 weeks", time.DateOnly},
}

// A timeline counts rows by one of their columns. Its memory does not grow with them.
type timeline struct {
	by          *column.Def
	cell        int
	step        int // in timeSteps
	bars        map[time.Time]int64
	first, last time.Time
	undated     int64
	// yearless has the times without a year, as syslog's are without --year. On one axis with others, they would leave no bar to see.
	yearless *timeline
}

// newTimeline returns nil if no column holds times.
func newTimeline(columns []*column.Def) *timeline {
	for _, choice := range []struct {
		by     *column.Def
		finest time.Duration
	}{{column.Hour, time.Hour}, {column.Day, oneDay}, {column.FirstSeen, time.Second}, {column.Time, time.Second}, {column.LastSeen, time.Second}} {
		if cell := slices.Index(columns, choice.by); cell >= 0 {
			step := slices.IndexFunc(timeSteps, func(step timeStep) bool { return step.size == choice.finest })
			yearless := &timeline{by: choice.by, step: step, bars: map[time.Time]int64{}}
			return &timeline{by: choice.by, cell: cell, step: step, bars: map[time.Time]int64{}, yearless: yearless}
		}
	}
	return nil
}

// holdsOccurrences reports whether all of a row's occurrences lie at its time, and not only one.
func (t *timeline) holdsOccurrences() bool { return t.by == column.Hour || t.by == column.Day }

func (t *timeline) add(row *shownRow) {
	layout, weight := time.RFC3339, int64(1)
	if t.by == column.Day {
		layout = time.DateOnly
	}
	if t.holdsOccurrences() {
		weight = max(row.count, 1)
	}
	at, err := time.Parse(layout, row.cells[t.cell])
	if err == nil {
		t.addAt(at, weight)
	} else if at, err := time.Parse(layout[len("2006-"):], row.cells[t.cell]); err == nil {
		t.yearless.addAt(at, weight)
	} else {
		t.undated += weight
	}
}

func (t *timeline) addAt(at time.Time, weight int64) {
	if len(t.bars) == 0 || at.Before(t.first) {
		t.first = at
	}
	if len(t.bars) == 0 || at.After(t.last) {
		t.last = at
	}
	for t.step < len(timeSteps)-1 && t.last.Sub(t.first) >= mostBars*timeSteps[t.step].size {
		t.widenBars()
	}
	t.bars[t.barOf(at)] += weight
}

func (t *timeline) barOf(at time.Time) time.Time { return at.Truncate(timeSteps[t.step].size) }

func (t *timeline) widenBars() {
	t.step++
	narrow := t.bars
	t.bars = map[time.Time]int64{}
	for start, count := range narrow {
		t.bars[t.barOf(start)] += count
	}
}

// write is told whether the rows have counts.
func (t *timeline) write(w *bufio.Writer, isCounted bool) {
	title := "Rows by " + t.by.Name
	if t.holdsOccurrences() && isCounted {
		title = "Occurrences over time"
	} else if t.holdsOccurrences() {
		title = "Rows over time"
	}
	t.writeBars(w, title, t.undated)
	t.yearless.writeBars(w, title+", without a year", t.undated)
}

// writeBars leaves out a timeline of fewer than two bars.
func (t *timeline) writeBars(w *bufio.Writer, title string, undated int64) {
	if len(t.bars) < 2 {
		return
	}
	step := timeSteps[t.step]
	var highest int64
	for _, count := range t.bars {
		highest = max(highest, count)
	}
	write(w, "<section class=timeline><h2>", title, "</h2><div class=bars>")
	first, last := t.barOf(t.first), t.barOf(t.last)
	for start := first; !start.After(last); start = start.Add(step.size) {
		count := t.bars[start]
		write(w, `<span title="`, start.Format(step.layout), ": ", humanize.Comma(count), `">`)
		if count > 0 {
			fmt.Fprintf(w, `<i style="height:%.1f%%"></i>`, 100*float64(count)/float64(highest))
		}
		write(w, "</span>")
	}
	write(w, "</div><p class='axis note'><span>", first.Format(step.layout), "</span><span>UTC; bar width: ", step.name, "; highest: ", humanize.Comma(highest))
	if undated > 0 {
		write(w, "; without a time: ", humanize.Comma(undated))
	}
	write(w, "</span><span>", last.Format(step.layout), "</span></p></section>\n")
}
