package stamp

import (
	"bytes"
	"slices"
	"time"

	"github.com/domscan/domscan/internal/ascii"
)

// A Parser reads stamps.
type Parser struct {
	// Year, if not 0, is that of the stamps that have none.
	Year int
	// Zone, if set, is that of the stamps that have none. Otherwise they are in UTC.
	Zone *time.Location
	// ReadsSlashes says that a date may be written as 3/4/2026, which is in April for some and in March for others.
	ReadsSlashes bool
}

// A Stamp is a time as it was read. Its zero value is none.
type Stamp struct {
	Time Time
	// HasZone and LacksYear are about its own text, whatever the Parser has added.
	HasZone, LacksYear bool
	// IsGuess says that its text may as well mean another time.
	IsGuess bool
}

// Exact reads a text that is a stamp, a date or a Unix time, and nothing else.
func (p Parser) Exact(text []byte) Stamp {
	c := cursor{text: text, readsSlashes: p.ReadsSlashes}
	if parts, ok := c.calendarStamp(); ok && c.isAtEnd() {
		return p.stampOf(&parts)
	}
	c.at = 0
	if t, _ := c.unixTime(); c.isAtEnd() && t != None {
		return Stamp{Time: t, HasZone: true}
	}
	return Stamp{}
}

// Value reads a field's value. It may have more around its stamp, such as a weekday.
func (p Parser) Value(text []byte) Stamp {
	if s := p.Exact(text); s.Time != None {
		return s
	}
	s, _ := p.First(text)
	return s
}

// First returns the first stamp in a line that has a time of day, and its end. It passes over paths
// and queries, whose dates are of other things, and are chosen by whoever sent them.
func (p Parser) First(line []byte) (_ Stamp, end int) {
	inURL := false
	for i, b := range line {
		switch b {
		case '/', '?':
			inURL = true
		case ' ', '\t', '"', ',', '|', '[':
			inURL = false
		}
		mayStartStamp := ascii.IsDigit(b) || isUpper(b)
		if !mayStartStamp || inURL || i > 0 && (isAlphanumeric(line[i-1]) || line[i-1] == '.') {
			continue
		}
		if s, end := p.stampAt(line, i); s.Time != None {
			return s, end
		}
	}
	return Stamp{}, 0
}

var weekdays = []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}

// Leading returns the stamp with a time of day with which a line starts, if only after a bracket, syslog's priority or a weekday.
func (p Parser) Leading(line []byte) Stamp {
	c := cursor{text: line}
	if c.skipOneOf("<") {
		c.at += c.digitsAhead()
		c.skipOneOf(">")
	}
	c.skipOneOf(`["`)
	if rest := line[c.at:]; len(rest) > len("Mon ") && isUpper(rest[0]) && slices.Contains(weekdays, string(rest[:len("Mon")])) {
		c.at = len(line) - len(bytes.TrimLeft(rest[len("Mon"):], ", "))
	}
	s, _ := p.stampAt(line, c.at)
	return s
}

// Length returns that of the stamp with a time of day with which a text starts, or 0. It need not be one that can be read.
func (p Parser) Length(text []byte) int {
	c := cursor{text: text, readsSlashes: p.ReadsSlashes}
	if parts, ok := c.calendarStamp(); ok && parts.hasClock {
		return c.at
	}
	c.at = 0
	if t, _ := c.unixTime(); t != None {
		return c.at
	}
	return 0
}

func (p Parser) stampAt(line []byte, start int) (_ Stamp, end int) {
	c := cursor{text: line, at: start, readsSlashes: p.ReadsSlashes}
	if parts, ok := c.calendarStamp(); ok && parts.hasClock {
		return p.stampOf(&parts), c.at
	}
	// Sizes and identifiers have ten digits too, so a Unix time must be more than that.
	c.at = start
	t, hasFraction := c.unixTime()
	isFirstWord := start == 0 || start == 1 && (line[0] == '[' || line[0] == '"')
	goesOn := isAlphanumeric(c.peek()) || c.peek() == '.'
	if t != None && (hasFraction || isFirstWord) && !goesOn {
		return Stamp{Time: t, HasZone: true}, c.at
	}
	return Stamp{}, 0
}

// unixTime reads seconds, milliseconds, microseconds or nanoseconds. Their number of digits
// tells them apart, from 2001 on.
func (c *cursor) unixTime() (t Time, hasFraction bool) {
	const digitsOfSeconds, digitsOfNanoseconds, firstTooLate = 10, 19, '4' // 4000000000 is in 2096
	start := c.at
	for ascii.IsDigit(c.peek()) {
		t = 10*t + Time(c.peek()-'0')
		c.at++
	}
	digits := c.at - start
	isUnit := digitsOfSeconds <= digits && digits <= digitsOfNanoseconds && (digits-digitsOfSeconds)%3 == 0
	if !isUnit || c.text[start] == '0' || c.text[start] >= firstTooLate {
		return None, false
	}
	unit := Time(1)
	for range digitsOfNanoseconds - digits {
		unit *= 10
	}
	t *= unit
	if c.peek() != '.' {
		return t, false
	}
	point := c.at
	fraction := Time(c.fraction())
	return t + fraction*unit/nanosecondsPerSecond, c.at > point
}
