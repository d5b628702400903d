package lex

import "github.com/domscan/domscan/internal/simd"

// In a reading with percent-escapes, a character means what its depth says, which the fast recognizers do not see.
// They still apply to a candidate that has no escape of its own, as most have not: the escapes are in a query beside it.

// fastAmongPercents takes the event at the front if it is such a candidate's.
func (l *Lexer) fastAmongPercents(events []event, kind eventKind) (isTaken bool) {
	at := int(events[0].At)
	if at < fastLead || at >= len(l.text)-fastMargin {
		return false
	}
	l.fastLimit = len(l.text) - fastMargin
	switch kind {
	case colonEvent:
		isTaken = l.fastURLAmongPercents(events[:1])
	case tokenEvent:
		start := at + 1 - l.scanner.tokenLength(at)
		isTaken = l.reading.IsAsWritten(start-fastLead, at+fastLead) && l.fastToken(at)
	}
	l.fastLimit, l.fastLevel = 0, 0
	return isTaken
}

// fastURLAmongPercents also takes one whose "://", and the slash after its host, were encoded once.
func (l *Lexer) fastURLAmongPercents(events []event) bool {
	l.measureHost(&events[0])
	colon, t := int(events[0].At), &l.reading
	hostStart := colon + simd.RunStart
	hostEnd := hostStart + int(events[0].Run)
	l.fastLevel = t.At(colon).Depth()
	isLevel := t.At(colon+1).Depth() == l.fastLevel && t.At(colon+2).Depth() == l.fastLevel && t.At(hostEnd).Depth() <= l.fastLevel
	isPlain := t.IsAsWritten(colon-len("=https"), colon) && t.IsAsWritten(hostStart, hostEnd)
	return isLevel && isPlain && l.text[hostEnd] == '/' && l.fastURLs(events) > 0
}
