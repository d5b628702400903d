package stamp

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for machines that have no zone files
)

// A zone is what a stamp says of its own.
type zone struct {
	isStated    bool
	minutes     int            // east of UTC
	place       *time.Location // if it names one
	isAmbiguous bool           // it has a name that several zones share
}

// zoneMinutes holds the names that stand for one offset. Those of North America are as RFC 5322 defines them, but for CST.
var zoneMinutes = map[string]int{
	"UTC": 0, "GMT": 0, "UT": 0, "WET": 0, "WEST": 60, "BST": 60, "CET": 60, "CEST": 120, "MET": 60, "MEST": 120, "MEZ": 60, "MESZ": 120,
	"EET": 120, "EEST": 180, "MSK": 180, "WAT": 60, "SAST": 120, "CAT": 120, "EAT": 180, "IDT": 180,
	"PKT": 300, "WIB": 420, "ICT": 420, "HKT": 480, "SGT": 480, "JST": 540, "KST": 540,
	"AWST": 480, "ACST": 570, "ACDT": 630, "AEST": 600, "AEDT": 660, "NZST": 720, "NZDT": 780,
	"NST": -210, "NDT": -150, "BRT": -180, "ADT": -180, "EST": -300, "EDT": -240, "CDT": -300, "MST": -420, "MDT": -360,
	"PST": -480, "PDT": -420, "AKST": -540, "AKDT": -480, "HST": -600,
}

var (
	ambiguousNames = []string{"CST", "IST", "AST", "GST", "SST"}
	regions        = []string{"Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Etc", "Europe", "Indian", "Pacific", "US"}
)

// zone reads Z, +01:00, +0100, +01, UTC+1, CET or Europe/Berlin.
func (c *cursor) zone(z *zone) {
	switch {
	case c.skipOneOf("Zz"):
		z.isStated = true
	case !c.offset(z) && !c.takesNoZoneName:
		c.zoneName(z)
	}
}

func (c *cursor) offset(z *zone) bool {
	const mostHours = 14
	next := *c
	isApart := next.skipOneOf(" ")
	leastDigits := 2
	if next.peek() >= 'G' && (next.skipWord("GMT") || next.skipWord("UTC")) {
		isApart = false
		leastDigits = 1
	}
	sign := next.peek()
	if !next.skipOneOf("+-") {
		return false
	}
	var hours, minutes int
	switch {
	case next.number(&minutes, 4, 4):
		hours = minutes / 100
		minutes %= 100
	case !next.number(&hours, leastDigits, 2):
		return false
	case next.skipOneOf(":") && next.number(&minutes, 2, 2):
	case isApart && !next.isAtEnd() && strings.IndexByte(" \t]\",:", next.peek()) < 0: // as in -03.5
		return false
	}
	if hours > mostHours || minutes >= 60 {
		return false
	}
	*c = next
	z.isStated, z.minutes = true, 60*hours+minutes
	if sign == '-' {
		z.minutes = -z.minutes
	}
	return true
}

func (c *cursor) zoneName(z *zone) bool {
	name := c.wordAfterSpace()
	if len(name) == 0 {
		return false
	}
	if minutes, isKnown := zoneMinutes[string(name)]; isKnown {
		z.isStated, z.minutes = true, minutes
	} else if place := placeNamed(name); place != nil {
		z.isStated, z.place = true, place
	} else if z.isAmbiguous = slices.Contains(ambiguousNames, string(name)); !z.isAmbiguous {
		return false
	}
	c.at += len(" ") + len(name)
	return true
}

// skipUnknownZoneName passes over a few capitals.
func (c *cursor) skipUnknownZoneName() bool {
	const shortest, longest = 3, 4
	name := c.wordAfterSpace()
	isName := shortest <= len(name) && len(name) <= longest && !slices.ContainsFunc(name, func(b byte) bool { return !isUpper(b) })
	if isName {
		c.at += len(" ") + len(name)
	}
	return isName
}

// wordAfterSpace returns the next one if it starts with a capital, and is no key or host.
func (c *cursor) wordAfterSpace() []byte {
	rest := c.text[c.at:]
	if len(rest) < len(" UT") || rest[0] != ' ' || !isUpper(rest[1]) {
		return nil
	}
	end := 1
	for end < len(rest) && (isAlphanumeric(rest[end]) || strings.IndexByte("/_-=.", rest[end]) >= 0) {
		end++
	}
	return rest[1:end]
}

var places sync.Map // of those that were loaded, by name

// placeNamed returns the zone of a name such as Europe/Berlin, or nil.
func placeNamed(name []byte) *time.Location {
	if region, _, hasRegion := bytes.Cut(name, []byte("/")); !hasRegion || !slices.Contains(regions, string(region)) {
		return nil
	}
	if known, isKnown := places.Load(string(name)); isKnown {
		place, _ := known.(*time.Location)
		return place
	}
	place, err := time.LoadLocation(string(name))
	if err != nil {
		return nil
	}
	places.Store(string(name), place)
	return place
}

// ParseZone reads a zone as a stamp may state it.
func ParseZone(name string) (*time.Location, error) {
	c, z := cursor{text: []byte(" " + name)}, zone{}
	c.zone(&z)
	switch {
	case name == "Z":
		return time.UTC, nil
	case !z.isStated || !c.isAtEnd():
		return nil, fmt.Errorf("%.40q names no one zone; write one such as Europe/Berlin, UTC or +01:00", name)
	case z.place != nil:
		return z.place, nil
	}
	return time.FixedZone(name, 60*z.minutes), nil
}

// inPlace returns the moment at which a place's clocks show what those of UTC show at some Unix time.
func inPlace(seconds int64, place *time.Location, lacksYear bool) int64 {
	const leapYearWithTodaysRules = 2024
	clock := time.Unix(seconds, 0).UTC()
	year, month, day := clock.Date()
	if lacksYear {
		year = leapYearWithTodaysRules
	}
	_, offset := time.Date(year, month, day, clock.Hour(), clock.Minute(), clock.Second(), 0, place).Zone()
	return seconds - int64(offset)
}
