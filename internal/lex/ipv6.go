package lex

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const maxIPv6 = len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255")

func isHex(c byte) bool { return class[c]&digit != 0 || 'a' <= c|0x20 && c|0x20 <= 'f' }

// ipv6 adds the bare IPv6 address whose first colon is text[colon], if there is one.
func (l *Lexer) ipv6(colon int) {
	text := l.text
	if colon < l.floor || text[colon] != ':' {
		return
	}
	start, end := colon, colon
	for start > max(colon-4, l.floor) && isHex(text[start-1]) {
		start--
	}
	for end < min(len(text), start+maxIPv6+2) && (isHex(text[end]) || text[end] == ':' || text[end] == '.') {
		end++
	}
	if !l.mayStartIPv6(start) || end < len(text) && (class[text[end]]&alnum != 0 || text[end] == '_') {
		return
	}
	for end > colon && (text[end-1] == '.' || text[end-1] == ':' && text[max(end-2, 0)] != ':') {
		end--
	}
	if !isIPv6(text[start:end]) {
		return
	}
	place := l.placeOf(colon, true)
	if place == hidden {
		return
	}
	h := Hit{Kind: record.IP, Origin: host.Bare}
	if start > l.floor && text[start-1] == '[' && end < len(text) && text[end] == ']' {
		start, end = start-1, end+1
		h.Host = text[start:end]
	} else {
		used := len(l.decoded)
		l.decoded = append(append(append(l.decoded, '['), text[start:end]...), ']')
		h.Host = l.decoded[used:]
	}
	h.Start, h.Authority, h.HostStart, h.HostEnd = int32(start), int32(start), int32(start), int32(end)
	l.openBare(&h, place, math.MaxInt32)
	l.emit(&h, colon)
}

// mayStartIPv6 reports whether text[start] is not within a word or a longer run
// of groups. A label may come before it, as in "addr:2001:db8::1".
func (l *Lexer) mayStartIPv6(start int) bool {
	if start == 0 {
		return true
	}
	if before := l.text[start-1]; before != ':' {
		return class[before]&alnum == 0 && before != '_' && before != '.'
	}
	label := start - 1
	for label > max(start-6, 0) && isHex(l.text[label-1]) {
		label--
	}
	return label > 0 && class[l.text[label-1]]&alpha != 0 && l.text[start] != ':'
}

// isIPv6 leaves out what only parses as one: Face::add, and a hardware address of eight pairs.
func isIPv6(text []byte) bool {
	colons := bytes.Count(text, []byte(":"))
	if colons < 2 || colons < 6 && !bytes.Contains(text, []byte("::")) ||
		!bytes.ContainsAny(text, digits) || colons == 7 && len(text) == 8*3-1 && text[2] == ':' && text[5] == ':' {
		return false
	}
	_, ok := host.Literal(view.String(text), host.Bare)
	return ok
}
