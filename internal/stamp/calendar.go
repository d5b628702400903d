package stamp

import (
	"bytes"
	"cmp"
	"strings"
	"time"
)

// parts are those of a stamp, as it was written.
type parts struct {
	year, month, day           int // the year is 0 if there is none
	hasClock                   bool
	hour, minute, second, nano int
	zone                       int // in minutes east of UTC
}

func (p *parts) time(usualYear int) Time {
	const leapSecond = 60
	isInYears := p.year == 0 || FirstYear <= p.year && p.year <= LastYear
	isClock := p.hour < 24 && p.minute < 60 && p.second <= leapSecond
	if !isInYears || !isClock || p.month < 1 || p.month > 12 || p.day < 1 {
		return None
	}
	date := time.Date(cmp.Or(p.year, usualYear, unknownYear), time.Month(p.month), p.day, 0, 0, 0, 0, time.UTC)
	const shortestMonth = 28
	if p.day > shortestMonth && date.Day() != p.day {
		return None
	}
	seconds := date.Unix() + int64(3600*p.hour+60*(p.minute-p.zone)+p.second)
	return Time(seconds*nanosecondsPerSecond + int64(p.nano))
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
		ok = c.dayFirst(&p)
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
	if t[4] != '-' || t[7] != '-' || t[10] != 'T' || t[13] != ':' || t[16] != ':' || isDigit(t[19]) {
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
	c.zone(p)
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
	c.skipWord(" @") // Kibana's
	c.clockAfter(" ", p)
	if p.year == 0 {
		c.skipZoneName()
		c.yearAfterSpace(p)
	}
	return p.hasClock
}

// skipZoneName passes over a word such as CET, which date(1) writes before the year.
func (c *cursor) skipZoneName() {
	const shortest, longest = 3, 4
	next := *c
	if !next.skipOneOf(" ") {
		return
	}
	start := next.at
	for isUpper(next.peek()) {
		next.at++
	}
	if size := next.at - start; shortest <= size && size <= longest {
		*c = next
	}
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
	c.zone(p)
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

// zone reads Z, +01:00, +0100, +01 or UTC+1. After a space and before more text, +01 could be any number.
func (c *cursor) zone(p *parts) {
	const mostHours = 14
	if c.skipOneOf("Zz") {
		return
	}
	next := *c
	isApart := next.skipOneOf(" ")
	leastDigits := 2
	if next.peek() >= 'G' && (next.skipWord("GMT") || next.skipWord("UTC")) {
		isApart = false
		leastDigits = 1
	}
	sign := next.peek()
	if !next.skipOneOf("+-") {
		return
	}
	var hours, minutes int
	switch {
	case next.number(&minutes, 4, 4):
		hours = minutes / 100
		minutes %= 100
	case !next.number(&hours, leastDigits, 2):
		return
	case next.skipOneOf(":") && next.number(&minutes, 2, 2):
	case isApart && !next.isAtEnd():
		return
	}
	if hours > mostHours || minutes >= 60 {
		return
	}
	*c = next
	p.zone = 60*hours + minutes
	if sign == '-' {
		p.zone = -p.zone
	}
}
