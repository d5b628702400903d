package lex

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// webSchemeLength returns the length of the http or https that the eight bytes end in, or 0.
func webSchemeLength(before []byte) int {
	const http, lower = 'h' | 't'<<8 | 't'<<16 | 'p'<<24, 0x2020202020202020
	word := binary.LittleEndian.Uint64(before) | lower
	var plain, secure int
	if word>>32 == http { // these become no branch, which could not be predicted
		plain = 1
	}
	if word>>24 == http|'s'<<32 {
		secure = 1
	}
	return len("http")*plain + len("https")*secure
}

// fastURLs is the hottest code of the lexer. It takes the events at the front that are http or
// https URLs whose authority is a name of ASCII, perhaps with a port, and returns how many.
// It takes several because only the last of them need be entered as the URL that the lexer is in.
func (l *Lexer) fastURLs(events []event) (taken int) {
	const (
		colonAt   = fastLead
		hostAt    = colonAt + simd.RunStart
		separator = ':' | '/'<<8 | '/'<<16
	)
	used := len(l.hits)
	if cap(l.hits)-used < len(events) {
		l.hits = slices.Grow(l.hits, len(events))
	}
	hits := l.hits[used : used+len(events)]
	outerLine, outerAt := l.overlap.outerPosition()
	mayBeNested := false
	for ; taken < len(events) && !mayBeNested; taken++ {
		e := &events[taken]
		if !l.hasFastMargins(int(e.At)) || e.Memo != 0 && taken > 0 {
			break
		}
		around := l.surroundings(int(e.At) - colonAt)
		if binary.LittleEndian.Uint32(around[colonAt:])<<8 != separator<<8 {
			break
		}
		schemeLength := webSchemeLength(around[:colonAt])
		hostLength := int32(e.Run) & (simd.Window - 1) // a longer run reads as an empty one
		if isByte(around[hostAt+hostLength], nameChar) {
			hostLength = mixedNameLength(around[hostAt:]) & (simd.Window - 1)
		}
		if schemeLength == 0 || !isByte(around[hostAt-1+hostLength], alnum) || mayBeWrapper(around[hostAt:]) {
			break
		}
		start, hostStart := e.At-int32(schemeLength), e.At+simd.RunStart
		path, ends := hostStart+hostLength, endRule(0)
		before := around[(colonAt-1-schemeLength)&127]
		// The usual neighbours are told from the table alone.
		unusual := l.table.neighbours[before]&(beforeURL|mayCloseEscape|addsEndRule) ^ beforeURL
		unusual |= l.table.neighbours[around[hostAt+hostLength]]&(afterURLHost|mayOpenEscape) ^ afterURLHost
		if unusual != 0 {
			path = int32(l.portEnd(int(path)))
			ends = endRuleAfter(rune(before))
			mayBeInPassword := path > hostStart+hostLength && (l.text[path] == '#' || l.text[path] == '?')
			if !l.startsScheme(int(start)) || !l.follows(int(path), afterURLHost) || mayBeInPassword || host.PlaceholderLength(l.text[path:]) > 0 {
				break
			}
		}
		if e.Line <= outerLine && !l.isPlainlyPast(outerAt, start) {
			if taken > 0 {
				break // the one before it must be entered first
			}
			if l.hasEscapedWord(int(e.At)) { // which no walker can follow as it is written
				break
			}
			mayBeNested = true
		}
		outerLine, outerAt = e.Line, path

		h := &hits[taken] // field by field, since a literal is built aside and then copied
		h.Host, h.Decoded = around[hostAt:hostAt+hostLength], nil
		h.Start, h.Authority, h.Anchor = start, hostStart, e.At
		h.HostStart, h.HostEnd = hostStart, hostStart+hostLength
		h.Path, h.End, h.Line = path, 0, e.Line
		h.Kind, h.Origin, h.ContextReason, h.Via, h.Level, h.ends = record.URL, host.NetworkURL, record.NoReason, 0, l.fastLevel, ends
		h.isUsualURL = unusual == 0 && hostLength == int32(e.Run)
	}
	if taken == 0 {
		return 0
	}
	l.hits = l.hits[:used+taken]
	if last := &hits[taken-1]; mayBeNested {
		l.openURL(last, outerLine)
	} else {
		l.enter(last, outerLine)
	}
	l.overlap.claim(int(outerAt))
	return taken
}

// isPlainlyPast reports whether a URL that has been walked up to text[walked] ends before one that starts on its line.
func (l *Lexer) isPlainlyPast(walked, start int32) bool {
	if walked >= start {
		return false
	}
	isAsWritten := l.escaped.reader != nil // a reading's spaces may have been escapes
	return isByte(l.text[start-1], terminator) || isAsWritten && reading.WordStart(l.text, int(start), int(walked)) > int(walked)
}

// mixedNameLength returns that of the name with capitals or underscores that starts a text, or 0 if it is long or may have an escape.
func mixedNameLength(text []byte) int32 {
	for i, c := range text[:simd.Window] {
		if !isByte(c, nameChar) {
			return int32(i)
		}
		if c == '_' && (text[i+1] == 'x' || text[i+1] == '_') {
			break
		}
	}
	return 0
}

// measureHost fills in the Run of an event, where stage 1 has not.
func (l *Lexer) measureHost(e *event) {
	start := int(e.At) + simd.RunStart
	if length, ok := l.scanner.lowerNameLength(start); ok {
		e.Run = uint16(length)
	} else if l.hasFastMargins(start) {
		e.Run = uint16(l.table.names.Span(l.text[start : start+simd.Window]))
	}
}

// startsScheme reports whether what precedes text[i] is plainly no part of the scheme there.
func (l *Lexer) startsScheme(i int) bool {
	if l.text[i-1] == '+' && l.finds.schemes { // as in a robot's (+https://…), but not in git+https
		i--
	}
	return l.precedes(i-1, beforeURL)
}

// anchorsNothing reports whether a colon is plainly no URL's and no address's, as in /bin:/usr/bin and x := 1.
func (l *Lexer) anchorsNothing(colon int) bool {
	if !l.hasFastMargins(colon) {
		return false
	}
	before, next, nextButOne := l.text[colon-1], l.text[colon+1], l.text[colon+2]
	if l.finds.ips && (isIPv6Byte(before) || isIPv6Byte(next)) {
		return false
	}
	if l.followsNoScheme(colon) {
		return true
	}
	if isSlash(rune(next)) {
		return next == '/' && isByte(nextButOne, alnum) && webSchemeLength(l.text[colon-fastLead:]) == 0
	}
	isAssignment := next == '=' && nextButOne == ' ' && l.text[colon+3] > ' ' // and no soft line break
	return isAssignment || !l.table.openings.Has(next, nextButOne)
}

// followsNoScheme reports whether the byte before a colon, however that is written, shows that it anchors nothing.
func (l *Lexer) followsNoScheme(colon int) bool {
	onlyWebURLs := !l.finds.schemes && !l.finds.schemeless
	return onlyWebURLs && l.table.neighbours[l.text[colon-1]]&endsNoWebScheme != 0
}

// portEnd returns the end of a valid port at text[i], or i.
func (l *Lexer) portEnd(i int) int {
	if l.text[i] != ':' {
		return i
	}
	port, end := 0, i+1
	for ; isByte(l.text[end], digit) && end <= i+maxPortDigits; end++ {
		port = port*10 + int(l.text[end]-'0')
	}
	if port == 0 || port > math.MaxUint16 {
		return i
	}
	return end
}

// mayBeWrapper reports whether text starts as the host of a link that holds an encoded one. It takes one comparison.
func mayBeWrapper(text []byte) bool { return string(text[:8]) == decode.ProofpointLabel[:8] }

// fastEncodedURL takes a web URL that was percent-encoded once, as redirects carry them, by its "%3A".
// No other escape may come before it in the URL that it is nested in.
func (l *Lexer) fastEncodedURL(colon int) bool {
	text, outer := l.text, &l.overlap.outer
	if !l.hasFastMargins(colon) || !isPercentEncoded(text[colon:], "3a") || l.escaped.reader == nil || l.config.NoDecode {
		return false
	}
	start, hostStart := colon-webSchemeLength(text[colon-fastLead:]), colon+len("%3A")
	switch {
	case start == colon:
		return l.followsNoScheme(colon)
	case !l.startsScheme(start):
		return false
	case string(text[hostStart:hostStart+2]) == "//":
		hostStart += len("//")
	case l.finds.everyEscape: // the slashes' escapes would have the word read anyway
		return false
	case isPercentEncoded(text[hostStart:], "2f") && isPercentEncoded(text[hostStart+len("%2F"):], "2f"):
		hostStart += len("%2F%2F")
	default:
		return false
	}
	end := l.nameEnd(hostStart)
	if end == 0 {
		end = hostStart + int(mixedNameLength(text[hostStart:]))
	}
	if end == hostStart || !isByte(text[end-1], alnum) || mayBeWrapper(text[hostStart:]) || !isPercentEncoded(text[end:], "2f") && !l.follows(end, afterURLHost) {
		return false
	}
	if host.PlaceholderLength(text[end:]) > 0 {
		return false
	}
	isOutside := l.overlap.isOutsideURL(l.line, start, text[start-1])
	if !isOutside && (outer.level > 0 || outer.at > start || !l.isPlainText(outer.at, start)) {
		return false
	}
	h := l.newHit(start, colon, hostStart, end)
	h.Level, h.Via, h.ends = 1, record.Percent, endRuleAfter(rune(text[start-1]))
	l.openURL(h, l.line)
	l.overlap.claim(end)
	return true
}

// isPercentEncoded reports whether text starts with "%", a digit and a letter, which is given in lower case.
func isPercentEncoded(text []byte, code string) bool {
	return text[0] == '%' && text[1] == code[0] && text[2]|caseBit == code[1]
}

// isPlainText reports whether a walker can follow text[from:to] as it is written.
func (l *Lexer) isPlainText(from, to int) bool {
	return l.ordinary.inPlainURL.Span(l.text[from:to]) == to-from && !l.escaped.reader.HasEscape(l.text, from, to)
}
