package lex

import (
	"bytes"
	"math/bits"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// fastEmail takes an address of letters, digits, ".", "-" and "_", whose domain is in lower case.
func (l *Lexer) fastEmail(at int) bool {
	if !l.hasFastMargins(at) {
		return false
	}
	lacksLocalPart := l.text[at-1] <= ' ' && reading.IsBreak(l.text, at-1)
	isInBinaryData := l.text[at+1] < '\t' // where no domain follows, and no word ends either
	if lacksLocalPart || isInBinaryData {
		return true
	}
	end := l.nameEnd(at + 1)
	isStackFrame := end > 0 && string(l.text[end:end+len("://")]) == "://" && bytes.IndexByte(l.text[at:end], '.') < 0 // f@resource://
	if end == 0 || !l.endsName(end) && l.text[end] != '/' && !isStackFrame || l.text[end+1] == '@' {
		return false
	}
	if bytes.IndexByte(l.text[at:end], '.') < 0 {
		return !bytes.HasPrefix(l.text[at+1:end], []byte("localhost")) // Object@1a2b3c
	}
	start, ok := l.plainLocalPartStart(at)
	if !ok {
		return false
	}
	h := l.newHit(start, at, at+1, end)
	h.Authority = h.Start
	h.Kind = record.Email
	h.Origin = host.Email
	h.ends = atPath
	l.overlap.claim(end)
	if l.isMessageID(start) {
		h.ContextReason = record.NotAnAddress
	}
	return true
}

func (l *Lexer) plainLocalPartStart(at int) (start int, ok bool) {
	if at <= 2*simd.Window {
		return 0, false
	}
	name, _ := l.table.names.Match((*[simd.Window]byte)(l.text[at-simd.Window:]))
	start = at - bits.LeadingZeros64(^name)
	for isByte(l.text[start-1], nameChar) && start > at-simd.Window { // capitals and underscores
		start--
		if l.table.openings.StartsAt(l.text, start) {
			return 0, false
		}
	}
	before := l.text[start-1]
	mayStartInEscape := l.table.openings.Has(l.text[start-2], before) || before != '<' && l.table.openings.Has(before, l.text[start]) // a tag with an "@" stays
	if mayStartInEscape || l.overlap.isClaimed(start) || !isByte(l.text[start], alnum) {
		return 0, false
	}
	return start, l.precedes(start-1, beforeEmail) && l.overlap.isOutsideURL(l.line, start, before)
}
