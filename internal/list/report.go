package list

import (
	"errors"
	"fmt"
	"strings"
)

// An omission is a kind of line, or of a part of one, that a format has and that gives no pattern.
type omission uint8

const (
	urlRules omission = iota
	narrowRules
	elementRules
	cancelledRules
	exceptions
	narrowExceptions
	otherTriggers
	settings
	hostsAddresses
	otherCells
	otherMembers
	otherIndicators
	withdrawnIndicators
	omissionKinds
)

var omissionNames = [omissionKinds]string{
	urlRules:            "rules for part of a URL",
	narrowRules:         "rules that an option narrows",
	elementRules:        "rules for a page's elements",
	cancelledRules:      "rules cancelled by $badfilter",
	exceptions:          "exceptions, whose hosts the list does not match",
	narrowExceptions:    "exceptions for less than a host",
	otherTriggers:       "records that do not block a name or an address",
	settings:            "settings and directives",
	hostsAddresses:      "addresses before the names of a hosts file",
	otherCells:          "further names and addresses in a row",
	otherMembers:        "names under other keys",
	otherIndicators:     "indicators that are no hosts",
	withdrawnIndicators: "indicators that are revoked, deleted or not for detection",
}

// A report gathers the warnings about one file. They are held back, since a file
// without any pattern gets one error instead.
type report struct {
	path      string
	omissions [omissionKinds]struct{ count, firstLine int }
	doubts    samples // lines of no known form
	suffixes  samples
	// leftNamesOut says that the file has names, though perhaps none that is used.
	leftNamesOut bool
	zoneNote     string // how the names of a zone that does not give its own were read
}

// samples are the first few of many messages.
type samples struct {
	first []string
	more  int
}

const maxSamples = 20

// isFull reports whether there is no room for another message, and then counts it.
func (s *samples) isFull() bool {
	if len(s.first) < maxSamples {
		return false
	}
	s.more++
	return true
}

func (r *report) passOver(lineNumber int, what omission) {
	tally := &r.omissions[what]
	if tally.count == 0 || lineNumber < tally.firstLine {
		tally.firstLine = lineNumber
	}
	tally.count++
}

// unread notes a line that is not understood, and what became of it.
func (r *report) unread(lineNumber int, outcome string) {
	if !r.doubts.isFull() {
		r.doubts.first = append(r.doubts.first, fmt.Sprintf("%s:%d: %s", r.path, lineNumber, outcome))
	}
}

// unnamedZone says, once, how an owner was read without the zone's name.
func (r *report) unnamedZone(lineNumber int, owner, trigger string) {
	if r.zoneNote != "" {
		return
	}
	reading := "whole"
	if trigger != owner {
		reading = fmt.Sprintf("as %.80q", trigger)
	}
	r.zoneNote = fmt.Sprintf("%s:%d: the zone has no name, so %.80q is read %s; if that is wrong, start the file with $ORIGIN and the zone's name",
		r.path, lineNumber, owner, reading)
}

func (r *report) wholeSuffix(lineNumber int, suffix string) {
	if !r.suffixes.isFull() {
		r.suffixes.first = append(r.suffixes.first, fmt.Sprintf(".%s (line %d)", suffix, lineNumber))
	}
}

// summary says what was passed over, and is empty if nothing was.
func (r *report) summary() string {
	var parts []string
	for what, tally := range r.omissions {
		switch {
		case tally.count == 1:
			parts = append(parts, fmt.Sprintf("%s (1, on line %d)", omissionNames[what], tally.firstLine))
		case tally.count > 1:
			parts = append(parts, fmt.Sprintf("%s (%d, from line %d)", omissionNames[what], tally.count, tally.firstLine))
		}
	}
	if parts == nil {
		return ""
	}
	return "passed over " + strings.Join(parts, "; ")
}

func (r *report) warnings() (all []error) {
	for _, message := range r.doubts.first {
		all = append(all, errors.New(message))
	}
	if r.doubts.more > 0 {
		all = append(all, fmt.Errorf("%s: %d more lines are not understood, and are treated alike", r.path, r.doubts.more))
	}
	if r.zoneNote != "" {
		all = append(all, errors.New(r.zoneNote))
	}
	if summary := r.summary(); summary != "" {
		all = append(all, fmt.Errorf("%s: %s", r.path, summary))
	}
	if suffixes := strings.Join(r.suffixes.first, ", "); suffixes != "" {
		if r.suffixes.more > 0 {
			suffixes += fmt.Sprintf(" and %d more", r.suffixes.more)
		}
		all = append(all, fmt.Errorf("%s matches every name that ends in %s", r.path, suffixes))
	}
	return all
}
