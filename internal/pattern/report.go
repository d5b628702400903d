package pattern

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
	oddNames
	hostsAddresses
	otherCells
	unheadedCells
	rangeLabels
	otherMembers
	omissionKinds
)

var omissionNames = [omissionKinds]string{
	urlRules:         "rules for part of a URL",
	narrowRules:      "rules that an option narrows",
	elementRules:     "rules for a page's elements",
	cancelledRules:   "rules cancelled by $badfilter",
	exceptions:       "exceptions, whose hosts the list does not match",
	narrowExceptions: "exceptions for less than a host",
	otherTriggers:    "records that do not block a name or an address",
	settings:         "settings and directives",
	oddNames:         "names that are not valid or have one label",
	hostsAddresses:   "addresses before the names of a hosts file",
	otherCells:       "further names and addresses in a row",
	unheadedCells:    "cells beyond the last heading",
	rangeLabels:      "names in the label of a range",
	otherMembers:     "arrays and objects under other keys",
}

// A report gathers the warnings about one file. They are held back, since a file
// without any pattern gets one error instead.
type report struct {
	path      string
	omissions [omissionKinds]struct{ count, firstLine int }
	unread    samples // lines of no known form
	suffixes  samples
	keyNote   string // the first unknown key whose value was read
	zoneNote  string // how the names of a zone that does not give its own were read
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

func (r *report) noPattern(lineNumber int, text string) {
	if !r.unread.isFull() {
		r.unread.first = append(r.unread.first, fmt.Sprintf("%s:%d: no pattern in %.60q; the line is ignored", r.path, lineNumber, text))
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

// unknownKey says, once, that a value was read whose key does not call it a host.
func (r *report) unknownKey(lineNumber int, key string) {
	if r.keyNote == "" {
		r.keyNote = fmt.Sprintf("%s:%d: names under %.60q and keys like it count as patterns; if that is wrong, make those lines comments",
			r.path, lineNumber, key)
	}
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
	for _, message := range r.unread.first {
		all = append(all, errors.New(message))
	}
	if r.unread.more > 0 {
		all = append(all, fmt.Errorf("%s: no pattern in %d more, which are ignored too", r.path, r.unread.more))
	}
	if r.keyNote != "" {
		all = append(all, errors.New(r.keyNote))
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
