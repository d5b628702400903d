package lex

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// fastToken takes a token that touches no escape and no character past ASCII, and
// is one name, one IPv4 address or neither. Its last byte is text[last].
func (l *Lexer) fastToken(last int) bool {
	length := l.scanner.tokenLength(last)
	start := last + 1 - length
	if length > maxToken || !l.hasFastMargins(start) || start < l.overlap.firstNameStart() {
		return false
	}
	text := l.surroundings(start - 1) // so the token starts at text[1]
	length &= 63
	next, nextButOne := text[length+1], text[length+2]
	before, after := l.table.neighbours[text[0]], l.table.neighbours[next]
	if before&after&besideToken == 0 || l.table.openings.Has(next, nextButOne) {
		return false
	}
	endsPlainly := after&afterName != 0 && nextButOne != '@' // as it is after a quoted local part
	if next == ':' {                                         // the token may end in a scheme, unless a port or a space follows
		endsPlainly = l.endsName(last + 1)
		if !endsPlainly && !isByte(nextButOne, digit) {
			return false
		}
	}
	dots := l.scanner.maskOf(&l.scanner.classes.Dot, start) & (1<<length - 1)
	if hasEmptyLabel := dots&(dots<<1) != 0; hasEmptyLabel {
		return false
	}
	if isSuffixAlone := dots == 1 && length > 1 && text[0] == ' ' && reading.IsBreak(l.text, start-1); isSuffixAlone { // .NET
		return true
	}
	if text[length] == '.' { // as a sentence or a zone file ends a name
		length = (length - 1) & 63
		dots &^= 1 << length
	}
	if dots == 0 || !isByte(text[1], alnum) || !isByte(text[length], alnum) {
		return false
	}
	t := token{start: start, end: start + length, dots: dots, endsPlainly: endsPlainly}
	if isByte(text[1], digit) {
		all := uint64(1)<<length - 1
		digits := l.scanner.maskOf(&l.scanner.classes.Digit, start) & all
		if digits|dots == all {
			return l.fastIPv4(t, digits)
		}
		if l.mayStartRange(start, digits|dots) {
			return false
		}
	}
	return l.fastName(t)
}

// A token is one whose labels are not empty, and that starts and ends with a letter or a digit.
type token struct {
	start, end  int
	dots        uint64 // bit 0 stands for its first byte
	endsPlainly bool   // no port, path or "@" follows it
}

// mayStartRange reports whether a token starts with digits and dots up to a dash, as 192.0.2.1-192.0.2.9 does.
func (l *Lexer) mayStartRange(start int, digitsAndDots uint64) bool {
	numbers := bits.TrailingZeros64(^digitsAndDots)
	return numbers >= len("0.0.0.0") && l.text[start+numbers] == '-'
}

// fastIPv4 takes a token of digits and dots.
func (l *Lexer) fastIPv4(t token, digits uint64) bool {
	if hasFifthPart := bits.OnesCount64(t.dots) == len("...."); hasFifthPart { // which may be a port
		return false
	}
	if !l.finds.ips || !isDottedQuad(l.surroundings(t.start), t.dots, digits) {
		return true
	}
	dot := t.start + bits.TrailingZeros64(t.dots)
	if !l.overlap.isOutsideURL(l.line, t.start, l.text[t.start-1]) && !l.isPastURL(t, dot) {
		return false
	}
	l.overlap.markTried(t.end)
	t.endsPlainly = t.endsPlainly || l.isBINDPort(t.end)
	if !t.endsPlainly && l.isLocalPartOrScheme(t.end) {
		return true
	}
	h := l.newHit(t.start, dot, t.start, t.end)
	h.Kind = record.IP
	h.Origin = host.Bare
	h.ends = atPath
	if startsLine := l.text[t.start-1] == '\n'; !startsLine && classify.MayBeOtherNumber(l.text, t.start, t.end) && classify.IsOtherNumber(l.sidesOfAddress(t.start, t.end)) {
		h.doubt(classify.ByPlace)
	}
	if !t.endsPlainly {
		l.openBare(h, notNested)
	}
	l.overlap.claim(int(h.Path))
	return true
}

// isBINDPort reports whether the "#5353 " that DNS logs put after a client stands at text[i].
func (l *Lexer) isBINDPort(i int) bool {
	text := l.surroundings(i)
	if text[0] != '#' || text[1] == '0' {
		return false
	}
	end := 1
	for end <= maxPortDigits && isByte(text[end], digit) {
		end++
	}
	if text[end] == ':' {
		end++
	}
	mayOpenEscape := l.table.openings.Has(' ', text[end+1]) && l.table.openings.Has(text[end+1], text[end+2]) // " [at] "
	return text[end] == ' ' && !mayOpenEscape
}

// isDottedQuad is isIPv4 for a token of digits and dots. It has no branch on the length of a part.
func isDottedQuad(text *[128]byte, dots, digits uint64) bool {
	threeDigits := digits & (digits >> 1) & (digits >> 2) // where they start
	twoMore := dots & (dots - 1)
	last := twoMore & (twoMore - 1)
	hasThreeDots := last != 0 && last&(last-1) == 0
	if !hasThreeDots || threeDigits&(digits>>3) != 0 {
		return false
	}
	isTooHigh := func(start int) uint64 {
		const highest = '2'<<16 | '5'<<8 | '5'
		start &= 15
		part := uint64(binary.BigEndian.Uint32(text[start:]) >> 8)
		return (highest - part) >> 63 & (threeDigits >> start)
	}
	afterFirst := func(dots uint64) int { return bits.TrailingZeros64(dots|1<<15) + 1 }
	return isTooHigh(0)|isTooHigh(afterFirst(dots))|isTooHigh(afterFirst(twoMore))|isTooHigh(afterFirst(last)) == 0
}

// isPastURL walks the URL that the lexer is in, and reports whether that ends before a token.
func (l *Lexer) isPastURL(t token, dot int) bool {
	return l.nestingOfName(dot) == notNested && !l.overlap.isClaimed(t.start)
}

// fastName takes a token that is no IPv4 address.
func (l *Lexer) fastName(t token) bool {
	name := l.text[t.start:t.end]
	if bytes.IndexByte(name, '_') >= 0 && l.hasEscapedWord(t.start) { // an escape within a token is no event
		return false
	}
	lastLabel := bits.Len64(t.dots | 1)
	if isByte(name[lastLabel], digit) {
		return !mayEndInPort(name, t.dots)
	}
	if !l.finds.bare && !l.isWWWCandidate(t) {
		return !mayEndInPort(name, t.dots)
	}
	ending := l.endings.Of(l.config.List, l.text[:t.end], len(name)-lastLabel)
	if !ending.IsKnown() && mayEndInPort(name, t.dots) {
		return false
	}
	if !ending.IsKnown() && host.WWWLength(name) == 0 {
		return true // most file names
	}
	firstDot := bits.TrailingZeros64(t.dots)
	dot := t.start + firstDot
	for later := t.dots; l.table.neighbours[l.text[dot+1]]&followsAnchor == 0; {
		later &= later - 1
		if later == 0 {
			return true
		}
		dot = t.start + bits.TrailingZeros64(later)
	}
	before := l.text[t.start-1]
	if !l.overlap.isOutsideURL(l.line, t.start, before) && !l.isPastURL(t, dot) {
		return false
	}
	l.overlap.markTried(t.end)

	hasUpper := l.scanner.maskOf(&l.scanner.classes.Upper, t.start)<<((64-len(name))&63) != 0
	hasContext := !t.endsPlainly || l.table.neighbours[before]&marksContext != 0
	isHost := ending.IsEstablished() && ending.IsSurelyHost(name, firstDot) || l.isHostByPlace(t, ending, firstDot)
	if hasUpper || hasContext || !isHost {
		l.addName(l.hostIn(t.start, t.end), dot, notNested)
		return true
	}
	l.addPlainName(t.start, dot, t.end)
	return true
}

// addPlainName adds one that is surely a host, and has no port or path.
func (l *Lexer) addPlainName(start, dot, end int) {
	h := l.newHit(start, dot, start, end)
	h.Kind = record.Domain
	h.Origin = host.Bare
	h.ends = atPath
	l.overlap.claim(end)
}

// isHostByPlace settles the commonest places of names whose ending does not: a DNS query,
// a line of their own and a value in JSON.
func (l *Lexer) isHostByPlace(t token, ending host.Ending, firstDot int) bool {
	if ending.IsKnown() && classify.StartsAsQuery(l.surroundings(t.end)) {
		return true
	}
	isWholeLine := isLineEnd(l.text[t.start-1]) && isLineEnd(l.text[t.end])
	isJSONValue := string(l.text[t.start-len(classify.JSONValueStart):t.start]) == classify.JSONValueStart
	return (isWholeLine || isJSONValue) && ending.IsSurelyHost(l.text[t.start:t.end], firstDot)
}

// isWWWCandidate reports whether the www mode is on, and a token starts with "www." or follows "//".
func (l *Lexer) isWWWCandidate(t token) bool {
	return l.finds.www && (host.WWWLength(l.text[t.start:t.end]) > 0 || string(l.text[t.start-2:t.start]) == "//")
}
