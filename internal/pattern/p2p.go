package pattern

import (
	"slices"
	"strings"
)

// readP2PLine reports whether a line is PeerGuardian's "LABEL:FIRST-LAST", and reads it if so.
// A label is free text, so once the format is known, it may look like a row or hold a comment's mark.
func (r *fileReader) readP2PLine(whole, line string) bool {
	if r.isP2P && !endsInIPv4Range(line) {
		line = whole
	}
	if !endsInIPv4Range(line) {
		return false
	}
	colon := strings.LastIndexByte(line, ':')
	label := line[:colon]
	p, err := r.parser.parse(strings.TrimSpace(line[colon+1:]))
	if err != nil {
		return false
	}
	hasName := slices.ContainsFunc(appendCells(nil, label, anyDelimiter), r.isListedCell)
	mayBeRow := hasName && strings.ContainsAny(label, anyDelimiter)
	if mayBeRow && !r.isP2P {
		return false
	}
	if hasName || slices.ContainsFunc(wordsOf(label), r.isListedCell) {
		r.passOver(rangeLabels)
	}
	r.isP2P = true
	r.add(&p)
	return true
}

// endsInIPv4Range reports whether a line's last colon is followed by two addresses with a dash between them.
func endsInIPv4Range(line string) bool {
	colon := strings.LastIndexByte(line, ':')
	if colon < 0 {
		return false
	}
	first, last, _ := strings.Cut(line[colon+1:], "-")
	return looksLikeAddress(strings.TrimSpace(first)) && looksLikeAddress(strings.TrimSpace(last))
}
