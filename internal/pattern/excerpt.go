package pattern

import (
	"slices"
	"strings"
)

// readUnzonedRecord reads a record of an excerpt, whose owner may end in a zone's name that the file does not give.
func (r *fileReader) readUnzonedRecord(record zoneRecord, owner string) {
	trigger, zoneName := r.guessZoneName(owner)
	isAbsolute := r.zone.isAbsolute
	isSure := isAbsolute && hasRPZLabel(zoneName)
	endsPrivately := isAbsolute && !r.isPublicEnding(owner)
	isLikely := zoneName != "" && (endsPrivately || hasRPZLabel(zoneName))
	if !isSure {
		r.applyRecord(record, owner)
	}
	switch {
	case isSure, isLikely && !r.clears:
		r.applyRecord(record, trigger)
		r.report.unnamedZone(r.lineNumber, owner, trigger)
	case isLikely, endsPrivately, isAbsolute && zoneName != "":
		r.report.unnamedZone(r.lineNumber, owner, owner)
	}
}

// guessZoneName divides a.com.rpz.example.net after the last suffix, or kind of trigger, that
// is followed by a label that is none. Without such a place, zoneName is "".
func (r *fileReader) guessZoneName(owner string) (trigger, zoneName string) {
	isInZoneName := false
	for end := len(owner); ; {
		dot := strings.LastIndexByte(owner[:end], '.')
		if dot < 0 {
			return owner, ""
		}
		label := strings.ToLower(owner[dot+1 : end])
		endsTrigger := slices.Contains(triggerKinds, label) || r.parser.isSuffix(label)
		if endsTrigger && isInZoneName {
			return owner[:end], owner[end+1:]
		}
		isInZoneName = isInZoneName || !endsTrigger
		end = dot
	}
}

// triggerKinds end the triggers that are no names.
var triggerKinds = []string{"rpz-ip", "rpz-client-ip", "rpz-nsip", "rpz-nsdname"}

func hasRPZLabel(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "."), func(label string) bool {
		return label == "rpz" || strings.HasSuffix(label, "-rpz")
	})
}

func (r *fileReader) isPublicEnding(name string) bool {
	ending := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	return r.parser.isSuffix(ending) && !slices.Contains(privateSuffixes, ending)
}
