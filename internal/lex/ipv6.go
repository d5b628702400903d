package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const (
	maxIPv6  = len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255")
	maxGroup = len("ffff")
)

// ipv6 adds the bare IPv6 address whose first colon is text[colon], if there is one.
func (l *Lexer) ipv6(colon int) {
	if l.overlap.isClaimed(colon) {
		return
	}
	start, end, ok := l.ipv6Around(colon)
	if !ok {
		return
	}
	nesting := l.nestingOfName(colon)
	if !l.isReported(nesting, false) || !looksLikeIPv6(l.text[start:end]) {
		return
	}
	h := Hit{Host: l.bracketed(l.text[start:end]), Kind: record.IP, Origin: host.Bare}
	isOpened := !l.overlap.isClaimed(start-1) && l.text[start-1] == '['
	if isOpened && end < len(l.text) && l.text[end] == ']' {
		start--
		end++
	}
	h.SpanBareHost(start, end)
	l.openBare(&h, nesting)
	l.emit(&h, colon)
}

// ipv6Around returns the span of the address whose first colon is text[colon].
func (l *Lexer) ipv6Around(colon int) (start, end int, ok bool) {
	text := l.text
	start = l.hexStart(colon, max(colon-maxGroup, l.overlap.claimedEnd))
	if !l.mayStartIPv6(start) {
		return 0, 0, false
	}
	limit := min(len(text), start+maxIPv6+len(".65535: ")) // a longer run is no address, even without its punctuation
	end = colon
	for end < limit && isIPv6Byte(text[end]) {
		end++
	}
	if dots := bytes.Count(text[colon:end], []byte(".")); dots == 1 || dots == len("...")+1 { // before a port, as tcpdump writes it
		end = colon + bytes.LastIndexByte(text[colon:end], '.')
	}
	if runsIntoWord := end < len(text) && isIdentifierByte(text[end]); runsIntoWord {
		lastColon := colon + bytes.LastIndexByte(text[colon:end], ':')
		if !isPort(text[lastColon+1 : alnumEnd(text[:min(len(text), end+maxIPv6)], end)]) { // as netstat names one
			return 0, 0, false
		}
		end = lastColon
	}
	for end > colon && endsInPunctuation(text, end) {
		end--
	}
	if isIPv6(text[start:end]) {
		return start, end, true
	}
	end = start + len(withoutPort(text[start:end]))
	return start, end, isIPv6(text[start:end])
}

// withoutPort takes off the port that Java and Apache put after an address without brackets: 2001:db8::7:54321.
// Two digits are more likely the last byte of a fingerprint.
func withoutPort(address []byte) []byte {
	colon := bytes.LastIndexByte(address, ':')
	port := address[colon+1:]
	isFingerprint := len(port) == len("00") && bytes.IndexByte(address, ':') == len("00")
	if colon < 0 || isFingerprint || !isPort(port) {
		return address
	}
	return address[:colon]
}

// bracketed copies an address into l.hosts, between the brackets by which a host.Resolver knows it.
func (l *Lexer) bracketed(address []byte) []byte {
	used := len(l.hosts)
	l.hosts = append(l.hosts, '[')
	l.hosts = append(l.hosts, address...)
	l.hosts = append(l.hosts, ']')
	return l.hosts[used:]
}

// hexStart returns the start of the hexadecimal digits before text[end], no earlier than limit.
func (l *Lexer) hexStart(end, limit int) int {
	for end > limit && isHex(l.text[end-1]) {
		end--
	}
	return end
}

func isIPv6Byte(c byte) bool       { return isHex(c) || c == ':' || c == '.' }
func isIdentifierByte(c byte) bool { return isByte(c, alnum) || c == '_' }

// endsInPunctuation reports whether text[:end] ends in a dot or a single colon.
func endsInPunctuation(text []byte, end int) bool {
	if text[end-1] == ':' {
		return text[max(end-2, 0)] != ':'
	}
	return text[end-1] == '.'
}

// mayStartIPv6 reports whether text[start] is not within a word or a longer run
// of groups. A label may come before it, as in "addr:2001:db8::1".
func (l *Lexer) mayStartIPv6(start int) bool {
	if start == 0 {
		return true
	}
	before := l.text[start-1]
	if before != ':' {
		return !isIdentifierByte(before) && before != '.'
	}
	colon := start - 1
	group := l.hexStart(colon, max(colon-maxGroup-1, 0))
	followsLabel := group > 0 && isByte(l.text[group-1], alpha)
	return followsLabel && l.text[start] != ':'
}

func isIPv6(text []byte) bool {
	const fewestUncompressed = 6 // colons, where an IPv4 address stands for the last two groups
	colons := bytes.Count(text, []byte(":"))
	switch {
	case colons < len("::"):
		return false
	case colons < fewestUncompressed && !bytes.Contains(text, []byte("::")):
		return false
	case len(bytes.Trim(text, ":")) == 0:
		return false
	}
	_, ok := host.Literal(view.String(text), host.Bare)
	return ok
}

// looksLikeIPv6 leaves out what only parses as one: Face::add, and a hardware address of eight pairs.
func looksLikeIPv6(text []byte) bool { return bytes.ContainsAny(text, ascii.Digits) && !isEUI64(text) }

func isEUI64(text []byte) bool {
	colons := bytes.Count(text, []byte(":"))
	const pairs = 8
	hasItsSize := colons == pairs-1 && len(text) == len("00:11:22:33:44:55:66:77")
	return hasItsSize && text[len("00")] == ':' && text[len("00:11")] == ':'
}
