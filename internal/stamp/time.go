// Package stamp reads the time stamps of logs, and writes times as RFC 3339 in UTC.
//
// It never looks at the clock or at the machine's time zone, so a text always gives the same times.
package stamp

import "time"

// A Time is in nanoseconds since 1970.
type Time int64

// None stands for no time. Programs also write the very start of 1970 to mean that.
const None Time = 0

// The years that a Time can be in. Stamps without a year are kept in a leap year before all others.
const (
	unknownYear = 1680
	FirstYear   = 1700
	LastYear    = 2261
)

var firstDated = Time(time.Date(unknownYear+2, time.January, 1, 0, 0, 0, 0, time.UTC).UnixNano())

// Of returns t, or the nearest Time if it lies outside the years that a Time can be in.
func Of(t time.Time) Time {
	switch {
	case t.Year() < FirstYear:
		return firstDated
	case t.Year() > LastYear:
		return Of(time.Date(LastYear, time.December, 31, 23, 59, 59, 0, time.UTC))
	}
	return Time(t.UnixNano())
}

// IsDated reports whether t is a time with a year.
func (t Time) IsDated() bool { return t != None && t >= firstDated }

// Day returns the start of t's day.
func (t Time) Day() Time { return t.floor(24 * time.Hour) }

// Hour returns the start of t's hour.
func (t Time) Hour() Time { return t.floor(time.Hour) }

func (t Time) floor(unit time.Duration) Time {
	rest := t % Time(unit)
	if rest < 0 {
		rest += Time(unit)
	}
	return t - rest
}

// Append writes t with as many decimals as it has. An unknown year is left out: 03-04T10:00:00Z.
func (t Time) Append(dst []byte) []byte {
	layout := time.RFC3339Nano
	if t < firstDated {
		layout = layout[len("2006-"):]
	}
	return time.Unix(0, int64(t)).UTC().AppendFormat(dst, layout)
}

// Date returns that of t in UTC.
func (t Time) Date() (year int, month time.Month, day int) {
	return time.Unix(0, int64(t)).UTC().Date()
}
