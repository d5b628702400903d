package fields

import (
	"bytes"
	"time"

	"github.com/domscan/domscan/internal/stamp"
)

// Syslog's stamps have no year. A text's first one is in the year of --year, or else in that of a stamp near
// the text's start that has one. From there the Splitter follows the months, and starts a new Layout at each New Year.

// findYear gives a layout of lines its year, if the text's start shows one. It reports false if it must see more.
func (d *detector) findYear(l *Layout) (isSure bool) {
	l.year = d.query.Stamps.Year
	var first stamp.Time // that lacks a year
	start := 0
	for number := 0; l.year == 0 && number < mostHeadLines && start < min(len(d.head), mostHeadBytes); number++ {
		end, isComplete := l.endOfLine(d.head, start)
		if !isComplete && !d.isAll {
			return false
		}
		body := bodyOf(d.head, Span{start, end})
		line := d.head[body.Start:body.End]
		leading := stamp.Parser{}.Leading(line)
		switch {
		case leading.LacksYear:
			if first == stamp.None {
				first = leading.Time
			}
			l.year = yearNear(first, datedStampNear(leading.Time, line))
		case leading.Time != stamp.None && first == stamp.None:
			l.year, l.month, _ = leading.Time.Date()
		case leading.Time != stamp.None:
			l.year = yearNear(first, leading.Time)
		case first == stamp.None && len(line) > 0: // such a log seldom has stamps without a year, and a pipe should not wait
			return true
		}
		start = end
	}
	return l.year != 0 || d.isAll || start < len(d.head) || start >= mostHeadBytes || bytes.Count(d.head, []byte{l.lineEnd}) >= mostHeadLines
}

// datedStampNear returns a line's stamp that has a year, and is within a day of another in the calendar. Any other is of something else.
func datedStampNear(undated stamp.Time, line []byte) stamp.Time {
	for {
		s, end := stamp.Parser{}.First(line)
		if s.Time == stamp.None {
			return stamp.None
		}
		if !s.LacksYear && distance(inYear(undated, yearNear(undated, s.Time)), s.Time) <= 24*time.Hour {
			return s.Time
		}
		line = line[end:]
	}
}

// yearNear returns the year that brings a stamp without one nearest to another. It is 0 if there is no other.
func yearNear(undated, dated stamp.Time) (nearest int) {
	if dated == stamp.None {
		return 0
	}
	year, _, _ := dated.Date()
	for _, candidate := range [...]int{year, year - 1, year + 1} {
		if nearest == 0 || distance(inYear(undated, candidate), dated) < distance(inYear(undated, nearest), dated) {
			nearest = candidate
		}
	}
	return nearest
}

func inYear(undated stamp.Time, year int) stamp.Time {
	kept, _, _ := undated.Date()
	return stamp.Of(time.Unix(0, int64(undated)).UTC().AddDate(year-kept, 0, 0))
}

func distance(a, b stamp.Time) time.Duration { return time.Duration(a - b).Abs() }

// A yearKeeper follows the months of one text.
type yearKeeper struct {
	month     time.Month // of the last stamp without a year
	lineStart [len("<134>Dec")]byte
	hasTurned bool
}

// nextTurn returns the first line in text[from:limit] that is in another year than the one before it, and by how many years. It is limit if there is none.
func (y *yearKeeper) nextTurn(l *Layout, text []byte, from, limit int) (at, years int) {
	if y.month == 0 {
		y.month = l.month
	}
	for at = from; at < limit; {
		end, _ := l.endOfLine(text, at)
		if month, day := y.dateOf(text[at:end]); month != 0 {
			years = y.yearsTo(month, day)
			if years != 0 && at > from {
				y.lineStart[0] = 0 // so that the next call meets it anew
				return at, 0
			}
			y.month = month
			if years != 0 {
				y.hasTurned = true
				return end, years
			}
		}
		at = end
	}
	return limit, 0
}

// dateOf returns that of a line's stamp without a year. It is 0 if it has none, or if the line starts as the last one did.
func (y *yearKeeper) dateOf(line []byte) (month time.Month, day int) {
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	if len(line) < len(y.lineStart) || line[0] < '<' {
		return 0, 0
	}
	start := [len(y.lineStart)]byte(line)
	if start == y.lineStart && line[0] != '[' {
		return 0, 0
	}
	s := stamp.Parser{}.Leading(line)
	if !s.LacksYear {
		return 0, 0
	}
	y.lineStart = start
	_, month, day = s.Time.Date()
	return month, day
}

// yearsTo returns 1 after New Year, and -1 for a line of the old year that comes late.
func (y *yearKeeper) yearsTo(month time.Month, day int) int {
	const halfYear, lastDay = 6, 31
	switch {
	case y.month-month > halfYear:
		return 1
	case y.month == time.January && month == time.December && (y.hasTurned || day == lastDay):
		return -1
	}
	return 0
}
