package lex

import (
	"bytes"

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
	text := l.text
	if l.overlap.isClaimed(colon) || text[colon] != ':' {
		return
	}
	start, end, ok := l.ipv6Around(colon)
	if !ok {
		return
	}
	nesting := l.nestingOfName(colon)
	h := Hit{Kind: record.IP, Origin: host.Bare}
	if !l.isReported(nesting, false) || !looksLikeIPv6(text[start:end]) {
		if !l.config.AllReadings {
			return
		}
		h.ContextReason = record.AmbiguousName
	}
	isOpened := !l.overlap.isClaimed(start-1) && text[start-1] == '['
	isClosed := end < len(text) && text[end] == ']'
	if whole, ok := l.wholeIPv6(start, end); ok {
		start, end = whole.start, whole.end
		h.Host, h.Via = whole.name, whole.via
	} else if isOpened && isClosed {
		start--
		end++
		h.Host = text[start:end]
	} else {
		used := len(l.decoded)
		l.decoded = append(l.decoded, '[')
		l.decoded = append(l.decoded, text[start:end]...)
		l.decoded = append(l.decoded, ']')
		h.Host = l.decoded[used:]
	}
	h.spanBareHost(start, end)
	l.openBare(&h, nesting)
	l.emit(&h, colon)
}

// wholeIPv6 returns the address of which text[start:end] is only a piece, since a colour code or another escape stands in it.
func (l *Lexer) wholeIPv6(start, end int) (whole locatedName, ok bool) {
	after, _ := l.next(end)
	if after.Via == 0 && l.lastEscapeEnd(start) != start {
		return whole, false
	}
	w, _ := l.wordBefore(start, max(start-maxNameText, l.overlap.claimedEnd), alnum|colonMark, asciiOnly)
	used := len(l.decoded)
	for first := max(len(w.chars)-maxIPv6, 0); first <= len(w.chars); first++ {
		if first > 0 && first < len(w.chars) && w.chars[first-1].r != ':' {
			continue // an address starts a word, or follows a label
		}
		whole.start = start
		if first < len(w.chars) {
			whole.start = int(w.chars[first].start)
		}
		whole.hostText = l.readIPv6(whole.start)
		if isIPv6(whole.name[1 : len(whole.name)-1]) {
			return whole, whole.start < start || whole.end > end
		}
		l.dropDecoded(used)
	}
	return whole, false
}

// readIPv6 reads the groups and colons at text[i] into l.decoded, between brackets.
func (l *Lexer) readIPv6(i int) hostText {
	used := len(l.decoded)
	address := hostText{end: i}
	l.decoded = append(l.decoded, '[')
	for c, _ := l.next(i); is(c.R, alnum|colonMark) && len(l.decoded)-used <= maxIPv6; c, _ = l.next(c.End) {
		l.decoded = append(l.decoded, byte(c.R))
		address.end = c.End
		address.via |= c.Via
	}
	l.decoded = append(l.decoded, ']')
	address.name = l.decoded[used:]
	return address
}

// ipv6Around returns the span of the address whose first colon is text[colon].
func (l *Lexer) ipv6Around(colon int) (start, end int, ok bool) {
	text := l.text
	start, ok = l.firstGroupStart(colon)
	if !ok {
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
		return 0, 0, false
	}
	for end > colon && endsInPunctuation(text, end) {
		end--
	}
	return start, end, isIPv6(text[start:end])
}

// firstGroupStart returns the start of the group before text[colon], and whether an address may start there.
func (l *Lexer) firstGroupStart(colon int) (start int, ok bool) {
	limit := max(colon-maxGroup, l.overlap.claimedEnd)
	if end := l.lastEscapeEnd(colon); end >= limit { // its last bytes are no digits of the address
		return end, l.hexStart(colon, end) == end
	}
	start = l.hexStart(colon, limit)
	return start, l.mayStartIPv6(start)
}

// lastEscapeEnd returns the end of the escape that precedes the letters and digits before text[end],
// or -1 if there is none or that is part of a word.
func (l *Lexer) lastEscapeEnd(end int) int {
	const reach = 32
	escapeEnd := -1
	for i := l.backUp(end, max(end-reach, 0), alnum); i < end; {
		c := l.at(i)
		switch {
		case c.Via != 0 && c.End <= end && !is(c.R, nameChar) && c.R != ':':
			escapeEnd = c.End
		case !is(c.R, alnum):
			escapeEnd = -1
		}
		i = c.End
	}
	return escapeEnd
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
func looksLikeIPv6(text []byte) bool { return bytes.ContainsAny(text, digits) && !isEUI64(text) }

func isEUI64(text []byte) bool {
	colons := bytes.Count(text, []byte(":"))
	const pairs = 8
	hasItsSize := colons == pairs-1 && len(text) == len("00:11:22:33:44:55:66:77")
	return hasItsSize && text[len("00")] == ':' && text[len("00:11")] == ':'
}
