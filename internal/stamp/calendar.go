package stamp

import (
	"bytes"
	"cmp"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/ascii"
)

// parts are those of a stamp, as it was written.
type parts struct {
	year, month, day           int // the year is 0 if there is none
	hasClock                   bool
	hour, minute, second, nano int
	zone                       zone
	isOrderUnsure              bool // of its day and month
}

// stampOf completes parts with what the parser knows.
func (p Parser) stampOf(read *parts) Stamp {
	const leapSecond = 60
	isInYears := read.year == 0 || FirstYear <= read.year && read.year <= LastYear
	isClock := read.hour < 24 && read.minute < 60 && read.second <= leapSecond
	if !isInYears || !isClock || read.month < 1 || read.month > 12 || read.day < 1 {
		return Stamp{}
	}
	year := cmp.Or(read.year, p.Year, unknownYear)
	date := time.Date(year, time.Month(read.month), read.day, 0, 0, 0, 0, time.UTC)
	const shortestMonth = 28
	if read.day > shortestMonth && date.Day() != read.day {
		return Stamp{}
	}
	seconds := date.Unix() + int64(3600*read.hour+60*(read.minute-read.zone.minutes)+read.second)
	place := read.zone.place
	if !read.zone.isStated {
		place = p.Zone
	}
	if place != nil {
		seconds = inPlace(seconds, place, year == unknownYear)
	}
	return Stamp{
		Time:    Time(seconds*nanosecondsPerSecond + int64(read.nano)),
		HasZone: read.zone.isStated, LacksYear: read.year == 0,
		IsGuess: read.isOrderUnsure || read.zone.isAmbiguous && place == nil,
	}
}

// calendarStamp reads a date in any of the three orders, and the time of day after it.
func (c *cursor) calendarStamp() (p parts, ok bool) {
	if c.usualStamp(&p) {
		return p, true
	}
	switch c.digitsAhead() {
	case 4:
		ok = c.yearFirst(&p)
	case 1, 2:
		ok = c.readsSlashes && c.withSlashes(&p) || c.dayFirst(&p)
	case 0:
		ok = c.monthFirst(&p)
	}
	return p, ok
}

// usualStamp is a short way to what yearFirst reads most often, by the fixed places of RFC 3339.
func (c *cursor) usualStamp(p *parts) bool {
	const usual = "2006-01-02T15:04:05"
	if len(c.text)-c.at <= len(usual) {
		return false
	}
	t := (*[len(usual) + 1]byte)(c.text[c.at:])
	if t[4] != '-' || t[7] != '-' || t[10] != 'T' || t[13] != ':' || t[16] != ':' || ascii.IsDigit(t[19]) {
		return false
	}
	var highest byte
	pair := func(i int) int {
		tens, ones := t[i]-'0', t[i+1]-'0'
		highest = max(highest, tens, ones)
		return int(10*tens + ones)
	}
	read := parts{year: 100*pair(0) + pair(2), month: pair(5), day: pair(8), hasClock: true, hour: pair(11), minute: pair(14), second: pair(17)}
	if highest > 9 || read.year == 0 {
		return false
	}
	*p = read
	c.at += len(usual)
	p.nano = c.fraction()
	c.halfOfDay(p)
	c.zone(&p.zone)
	return true
}

// yearFirst reads 2026-03-04T10:00:00Z and 2026/03/04 10:00.
func (c *cursor) yearFirst(p *parts) bool {
	isDate := c.year(p) && c.skipOneOf("-/") && c.number(&p.month, 1, 2) && c.skipOneOf("-/") && c.number(&p.day, 1, 2)
	if isDate {
		c.clockAfter("Tt \t_", p)
	}
	return isDate
}

// dayFirst reads 04/Mar/2026:10:00:00 -0500, 04-Mar-2026 10:00:00.000, 4 Mar 2026 10:00:00 GMT and 04.03.2026 10:00.
// It leaves 04/03/2026 alone, which is in April for some and in March for others.
func (c *cursor) dayFirst(p *parts) bool {
	isDate := c.number(&p.day, 1, 2)
	if c.skipOneOf(".") {
		isDate = isDate && c.number(&p.month, 1, 2) && c.skipOneOf(".") && c.year(p)
	} else {
		isDate = isDate && c.skipOneOf("-/ ") && c.monthName(p) && c.skipOneOf("-/ ") && c.year(p)
	}
	if isDate {
		c.clockAfter(": ", p)
	}
	return isDate
}

// withSlashes reads 3/4/2026 10:00:00 AM, as Windows writes it. Unless a number is too high for a month, AM or PM
// and the lack of a 0 before the second number are taken for America's order. Any other such date is not read.
func (c *cursor) withSlashes(p *parts) bool {
	next, read := *c, parts{}
	isDate := next.number(&read.month, 1, 2) && next.skipOneOf("/")
	isPadded := next.peek() == '0' && c.peek() != '0'
	if !isDate || !next.number(&read.day, 1, 2) || !next.skipOneOf("/") || !next.year(&read) {
		return false
	}
	next.clockAfter(" ", &read)
	hasHalfOfDay := next.text[next.at-1] == 'M'
	switch {
	case read.day > 12 || read.day == read.month:
	case read.month > 12 || hasHalfOfDay && isPadded:
		read.isOrderUnsure = read.month <= 12
		read.day, read.month = read.month, read.day
	case hasHalfOfDay:
		read.isOrderUnsure = true
	default:
		read.month = 0
	}
	*c, *p = next, read
	return true
}

// monthFirst reads syslog's "Mar  4 10:00:00", also with a year before or after the time of day.
func (c *cursor) monthFirst(p *parts) bool {
	if !c.monthName(p) || !c.skipOneOf(" ") {
		return false
	}
	c.skipOneOf(" ")
	if !c.number(&p.day, 1, 2) {
		return false
	}
	c.skipOneOf(",")
	c.yearAfterSpace(p)
	c.skipWord(" @")                // Kibana's
	c.takesNoZoneName = p.year == 0 // it may be syslog's host
	c.clockAfter(" ", p)
	c.takesNoZoneName = false
	if p.year == 0 {
		c.yearAfterClock(p)
	}
	return p.hasClock
}

// yearAfterClock reads "CET 2026" as date(1) writes it, or "2026 -0500" as git does.
func (c *cursor) yearAfterClock(p *parts) {
	next, read := *c, *p
	if !next.zoneName(&read.zone) && next.skipUnknownZoneName() {
		read.zone.isAmbiguous = true
	}
	next.yearAfterSpace(&read)
	if read.year == 0 {
		return
	}
	if !read.zone.isStated {
		next.zone(&read.zone)
	}
	*c, *p = next, read
}

func (c *cursor) year(p *parts) bool { return c.number(&p.year, 4, 4) && p.year != 0 }

func (c *cursor) yearAfterSpace(p *parts) {
	const firstLikely, lastLikely = 1970, 2099 // another number is a process or a host
	next, year := *c, 0
	isNumber := next.skipOneOf(" ") && next.number(&year, 4, 4)
	goesOn := isAlphanumeric(next.peek()) || next.skipOneOf("-/") || next.skipOneOf(":") && !next.isAtEnd() && next.peek() != ' '
	if isNumber && !goesOn && firstLikely <= year && year <= lastLikely {
		*c = next
		p.year = year
	}
}

var monthNames = [...]string{
	"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
}

func (c *cursor) monthName(p *parts) bool {
	rest := c.text[c.at:]
	if len(rest) < 3 {
		return false
	}
	for i, name := range monthNames {
		if rest[0] == name[0] && rest[1]|caseBit == name[1] && rest[2]|caseBit == name[2] {
			p.month = i + 1
			if !c.skipWord(name) {
				c.at += len("Jan")
			}
			return true
		}
	}
	return false
}

// clockAfter reads a time of day and its zone, if they follow one of the separators.
func (c *cursor) clockAfter(separators string, p *parts) {
	next, hour := *c, 0
	p.hasClock = next.skipOneOf(separators) && next.number(&hour, 1, 2) && next.skipOneOf(":") && next.number(&p.minute, 2, 2)
	if !p.hasClock {
		return
	}
	*c = next
	p.hour = hour
	if next.skipOneOf(":") && next.number(&p.second, 2, 2) {
		*c = next
		p.nano = c.fraction()
	}
	c.halfOfDay(p)
	c.zone(&p.zone)
}

// halfOfDay reads AM or PM, in any letter case and after any of the spaces that locales put there.
func (c *cursor) halfOfDay(p *parts) {
	rest := c.text[c.at:]
	if len(rest) < len("PM") || rest[0] == '+' || rest[0] == 'Z' || p.hour > 12 { // the usual ways to go on
		return
	}
	rest = bytes.TrimLeft(rest, " \u00a0\u202f")
	isWord := len(rest) == len("PM") || len(rest) > len("PM") && strings.IndexByte(" \t,;\"])", rest[len("PM")]) >= 0
	if !isWord || rest[1]|caseBit != 'm' {
		return
	}
	switch rest[0] | caseBit {
	case 'a':
		p.hour %= 12
	case 'p':
		p.hour = p.hour%12 + 12
	default:
		return
	}
	c.at = len(c.text) - len(rest) + len("PM")
}
