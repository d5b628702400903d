package lex

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// Nearly every candidate is plain ASCII between plain delimiters. The shortcuts
// here read those without decoding, and hand anything else to the general code.
// They add no rule of their own: the tests compare the lexer with and without them.

// shortcutMargin is how much text the shortcuts need after an anchor.
const shortcutMargin = 2 * host.MaxName

// surroundings are the bytes around an anchor, as an array to spare the bounds checks.
type surroundings [64]byte

const surroundingsStart = 8

// What a byte next to a candidate settles without a further look.
const (
	endsPlainURLHost uint8 = 1 << iota
	endsPlainName
	beforePlainURL
	beforePlainWord
	mayBeEscape // unless it is a break
)

func neighbourKinds(modes Modes) (neighbour [256]uint8) {
	for bit, members := range map[uint8]string{
		endsPlainURLHost: "/?# \"<>)]\n\r\t,;|`",
		endsPlainName:    " \"<>)]\n\r\t,;|`",
		beforePlainURL:   " \"<>(\n\t,|`=/'*+",
		beforePlainWord:  " \"<>(\n\t,|`",
	} {
		for _, c := range []byte(members) {
			neighbour[c] |= bit
		}
	}
	for c := utf8.RuneSelf; c < len(neighbour); c++ {
		neighbour[c] = beforePlainURL
	}
	if neighbour['\n'] |= mayBeEscape; modes&Defanged != 0 {
		neighbour[' '] |= mayBeEscape
	}
	if modes&Schemes != 0 {
		neighbour['+'] = 0 // git+https
	}
	return neighbour
}

// shortcut handles the anchor at text[i] if it is a plain one.
func (l *Lexer) shortcut(i int) bool {
	if i < surroundingsStart || i >= l.shortcutLimit {
		return false
	}
	switch around := (*surroundings)(l.text[i-surroundingsStart:]); around[surroundingsStart] {
	case ':':
		if l.plainURL(i, around) {
			return true
		}
		// No spelling of http or https ends in another letter, but for a colour code after it.
		before := around[surroundingsStart-1]
		return l.Modes&(Schemes|Defanged|IPs) == 0 && class[before]&alpha != 0 && strings.IndexByte("psPSmKB", before) < 0
	case '.':
		return l.Modes&Bare != 0 && class[around[surroundingsStart+1]]&alpha != 0 && (i < l.floor || l.plainName(i))
	case '@':
		return i < l.floor || l.plainEmail(i)
	case '%':
		switch string(around[surroundingsStart+1 : surroundingsStart+3]) {
		case "3A", "3a":
			return !l.NoDecode && l.encodedURL(i)
		case "40", "25", "2E", "2e":
			return false
		}
		return true
	case '&':
		next := around[surroundingsStart+1]
		return next != '#' && next != 'a' && next != 'c' && next != 'p' || l.at(i).Via == 0
	case '\\':
		return around[surroundingsStart+1] != 'u' && around[surroundingsStart+1] != 'x'
	}
	return false
}

// borders reports whether text[i] is a neighbour of the given kind, and means only itself.
func (l *Lexer) borders(i int, kind uint8) bool {
	kinds := l.neighbours[l.text[i]]
	return kinds&kind != 0 && (kinds&mayBeEscape == 0 || IsBreak(l.text, i))
}

// nameEnd returns the end of the plain name at text[start], or 0 if there is none.
func (l *Lexer) nameEnd(start int) (end int) {
	for end = start; end < start+host.MaxName-simd.NameWindow; end++ {
		name, _ := simd.Names((*[simd.NameWindow]byte)(l.text[end:]), !l.Portable)
		if end += bits.TrailingZeros64(^uint64(name)); class[l.text[end]]&nameChar == 0 {
			if end > start && class[l.text[end-1]]&alnum != 0 {
				return end
			}
			break
		}
	}
	return 0
}

// leftURL reports whether the lexer is plainly in no URL at text[start].
func (l *Lexer) leftURL(start int) bool {
	if l.line > l.outer.line || l.outer.at < start && class[l.text[start-1]]&terminator != 0 {
		l.outer.live = false
	}
	return !l.outer.live
}

// webSchemeLength returns the length of the http or https that the eight bytes end in, or 0.
func webSchemeLength(before []byte) int {
	const lower, http = 0x20202020, 'h' | 't'<<8 | 't'<<16 | 'p'<<24
	word, s := binary.LittleEndian.Uint64(before), 0
	if byte(word>>56)|0x20 == 's' {
		s = 1
	}
	if uint32(word<<(8*s&63)>>32)|lower != http {
		return 0
	}
	return len("http") + s
}

// plainURL is the hottest code of the lexer.
func (l *Lexer) plainURL(colon int, around *surroundings) bool {
	const hostAt = surroundingsStart + len("://")
	schemeLength := webSchemeLength(around[:surroundingsStart])
	if schemeLength == 0 || string(around[surroundingsStart+1:hostAt]) != "//" {
		return false
	}
	start, hostStart := colon-schemeLength, colon+len("://")
	name, _ := simd.Names((*[simd.NameWindow]byte)(around[hostAt:]), !l.Portable)
	n := bits.TrailingZeros64(^uint64(name))
	before, last, after := around[(surroundingsStart-1-schemeLength)&63], around[(hostAt-1+n)&63], around[(hostAt+n)&63]
	hostEnd, path := hostStart+n, hostStart+n
	if l.neighbours[after]&endsPlainURLHost == 0 || class[last]&alnum == 0 || (l.neighbours[before]|l.neighbours[after])&mayBeEscape != 0 {
		if hostEnd = l.nameEnd(hostStart); hostEnd == 0 {
			return false
		}
		if path = l.portEnd(hostEnd); !l.borders(path, endsPlainURLHost) || !l.borders(start-1, beforePlainURL) {
			return false
		}
	} else if l.neighbours[before]&beforePlainURL == 0 {
		return false
	}
	h := l.newHit(start, colon, hostStart, hostEnd)
	h.Authority, h.Path, h.ends = int32(hostStart), int32(path), endRuleAfter(rune(before))
	if l.floor = max(l.floor, path); l.line > l.outer.line || l.leftURL(start) {
		l.outer.start(h, l.line)
		l.inner.live = false
	} else {
		l.openURL(h, l.line)
	}
	return true
}

// portEnd returns the end of a valid port at text[i], or i.
func (l *Lexer) portEnd(i int) int {
	port, end := 0, i+1
	for ; l.text[i] == ':' && class[l.text[end]]&digit != 0 && end <= i+5; end++ {
		port = port*10 + int(l.text[end]-'0')
	}
	if port == 0 || port > math.MaxUint16 {
		return i
	}
	return end
}

// encodedURL reads a plain URL that was percent-encoded once, as redirects carry them.
func (l *Lexer) encodedURL(colon int) bool {
	text := l.text
	start, hostStart := colon-webSchemeLength(text[colon-surroundingsStart:]), colon+len("%3A")
	switch {
	case start == colon || !l.borders(start-1, beforePlainURL):
		return false
	case string(text[hostStart:hostStart+2]) == "//":
		hostStart += 2
	case isEncodedSlash(text[hostStart:]) && isEncodedSlash(text[hostStart+3:]):
		hostStart += 6
	default:
		return false
	}
	end := l.nameEnd(hostStart)
	if end == 0 || !isEncodedSlash(text[end:]) && !l.borders(end, endsPlainURLHost) {
		return false
	}
	h := l.newHit(start, colon, hostStart, end)
	h.Authority, h.Level, h.Via, h.ends = int32(hostStart), 1, record.Percent, endRuleAfter(rune(text[start-1]))
	l.leftURL(start)
	l.openURL(h, l.line)
	l.floor = max(l.floor, end)
	return true
}

func isEncodedSlash(text []byte) bool { return text[0] == '%' && text[1] == '2' && text[2]|0x20 == 'f' }

// newHit adds a hit for the caller to complete in place.
func (l *Lexer) newHit(start, anchor, hostStart, hostEnd int) *Hit {
	l.hits = append(l.hits, Hit{})
	h := &l.hits[len(l.hits)-1]
	h.Host, h.Anchor, h.Line = l.text[hostStart:hostEnd], int32(anchor), l.line
	h.Start, h.HostStart, h.HostEnd, h.Path = int32(start), int32(hostStart), int32(hostEnd), int32(hostEnd)
	return h
}

// wordStart returns the start of the plain word that ends at text[end], or 0 if there is none.
func (l *Lexer) wordStart(end, floor int) int {
	if end <= simd.NameWindow {
		return 0
	}
	name, _ := simd.Names((*[simd.NameWindow]byte)(l.text[end-simd.NameWindow:]), !l.Portable)
	start := end - bits.LeadingZeros32(^name)
	for limit := max(end-2*simd.NameWindow, 1); class[l.text[start-1]]&nameChar != 0 && start > limit; {
		start--
	}
	if start == end || start < floor || l.text[start] == 'B' && l.text[start-1] == '(' || // ESC ( B
		class[l.text[start]]&alnum == 0 || !l.borders(start-1, beforePlainWord) || !l.leftURL(start) {
		return 0
	}
	return start
}

// endsName reports whether a scheme-less host plainly ends at text[i].
func (l *Lexer) endsName(i int) bool {
	return l.borders(i, endsPlainName) || l.text[i] == ':' && l.text[i+1] == ' ' && l.borders(i+1, endsPlainName)
}

func (l *Lexer) plainEmail(at int) bool {
	if l.text[at-1] == ' ' && l.borders(at-1, beforePlainWord) {
		return true // no local part
	}
	end := l.nameEnd(at + 1)
	if end == 0 || !l.endsName(end) && l.text[end] != '/' {
		return false
	}
	if bytes.IndexByte(l.text[at:end], '.') < 0 {
		return end-at-1 != len("localhost") // Object@1a2b3c
	}
	start := l.wordStart(at, l.floor)
	if start == 0 {
		return false
	}
	h := l.newHit(start, at, at+1, end)
	h.Authority, h.Kind, h.Origin, h.ends, l.floor = h.Start, record.Email, host.Email, atPath, end
	if l.isMessageID(start) {
		h.Doubt = record.NotAnAddress
	}
	return true
}

func (l *Lexer) plainName(dot int) bool {
	start := l.wordStart(dot, max(l.floor, l.named))
	if start == 0 || l.Modes&IPs != 0 && class[l.text[start]]&digit != 0 {
		return false
	}
	name, dots := simd.Names((*[simd.NameWindow]byte)(l.text[start:]), !l.Portable)
	n := bits.TrailingZeros64(^uint64(name))
	dots &= uint32(1<<n - 1)
	end, lastLabel := start+n, bits.Len32(dots)
	isShortAndNormal := n > lastLabel && dots&(dots<<1) == 0 && dots != 0 && class[l.text[end]]&nameChar == 0 && class[l.text[end-1]]&alnum != 0
	if !isShortAndNormal {
		if end = l.nameEnd(start); end == 0 || bytes.Contains(l.text[start:end], []byte("..")) {
			return false
		}
	}
	if !l.endsName(end) || class[l.text[end-1]]&digit != 0 { // perhaps a port
		return false
	}
	written, kind, doubt := l.text[start:end], record.Domain, record.NoReason
	if l.named = end; !isShortAndNormal || !host.IsSurelyHost(written, lastLabel) || !l.endings.Listed(l.List, written, n-lastLabel) {
		var ok bool
		if kind, doubt, ok = l.judgeName(hostText{name: written}, nameContext{}); !ok {
			return true
		}
	}
	h := l.newHit(start, dot, start, end)
	h.Authority, h.Kind, h.Origin, h.Doubt, h.ends, l.floor = h.Start, kind, host.Bare, doubt, atPath, end
	return true
}
