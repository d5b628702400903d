package stamp

// A Parser reads stamps. One without a zone is in UTC.
type Parser struct {
	// Year, if not 0, is that of the stamps that have none.
	Year int
}

// Exact reads a text that is a stamp, a date or a Unix time, and nothing else.
func (p Parser) Exact(text []byte) Time {
	c := cursor{text: text}
	if parts, ok := c.calendarStamp(); ok && c.isAtEnd() {
		return parts.time(p.Year)
	}
	c.at = 0
	if t, _ := c.unixTime(); c.isAtEnd() {
		return t
	}
	return None
}

// Value reads a field's value. It may have more around its stamp, such as a weekday or a zone's name.
func (p Parser) Value(text []byte) Time {
	if t := p.Exact(text); t != None {
		return t
	}
	return p.First(text)
}

// First returns the first stamp in a line that has a time of day. It passes over paths
// and queries, whose dates are of other things, and are chosen by whoever sent them.
func (p Parser) First(line []byte) Time {
	inURL := false
	for i, b := range line {
		switch b {
		case '/', '?':
			inURL = true
		case ' ', '\t', '"', ',', '|', '[':
			inURL = false
		}
		mayStartStamp := isDigit(b) || isUpper(b)
		if !mayStartStamp || inURL || i > 0 && (isAlphanumeric(line[i-1]) || line[i-1] == '.') {
			continue
		}
		if t := p.stampAt(line, i); t != None {
			return t
		}
	}
	return None
}

// Leading returns the stamp with a time of day with which a text starts.
func (p Parser) Leading(text []byte) Time { return p.stampAt(text, 0) }

func (p Parser) stampAt(line []byte, start int) Time {
	c := cursor{text: line, at: start}
	if parts, ok := c.calendarStamp(); ok && parts.hasClock {
		return parts.time(p.Year)
	}
	// Sizes and identifiers have ten digits too, so a Unix time must be more than that.
	c.at = start
	t, hasFraction := c.unixTime()
	isFirstWord := start == 0 || start == 1 && (line[0] == '[' || line[0] == '"')
	goesOn := isAlphanumeric(c.peek()) || c.peek() == '.'
	if (hasFraction || isFirstWord) && !goesOn {
		return t
	}
	return None
}

// unixTime reads seconds, milliseconds, microseconds or nanoseconds. Their number of digits
// tells them apart, from 2001 on.
func (c *cursor) unixTime() (t Time, hasFraction bool) {
	const digitsOfSeconds, digitsOfNanoseconds, firstTooLate = 10, 19, '4' // 4000000000 is in 2096
	start := c.at
	for isDigit(c.peek()) {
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
