package lex

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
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
type surroundings [128]byte

const surroundingsStart = 8

// surroundingsOf returns nil where no shortcut applies.
func (l *Lexer) surroundingsOf(i int) *surroundings {
	if i < surroundingsStart || i >= l.shortcutLimit {
		return nil
	}
	end := i - surroundingsStart + len(surroundings{})
	return (*surroundings)(l.text[i-surroundingsStart : end : end])
}

// What a byte next to a candidate settles without a further look.
const (
	endsPlainURLHost uint8 = 1 << iota
	endsPlainName
	beforePlainURL
	beforePlainWord
	mayBeEscape // unless it is a break
	addsEndRule
)

func neighbourKinds(modes Modes) (neighbour [256]uint8) {
	for bit, members := range map[uint8]string{
		endsPlainURLHost: "/?# \"<>)]\n\r\t,;|`",
		endsPlainName:    " \"<>)]\n\r\t,;|`",
		beforePlainURL:   " \"<>(\n\t,|`=/'*+",
		addsEndRule:      "'*",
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
	around := l.surroundingsOf(i)
	if around == nil {
		return false
	}
	switch around[surroundingsStart] {
	case ':':
		if l.plainURL(i) {
			return true
		}
		// No spelling of http or https ends in another letter, but for a colour code after it.
		before := around[surroundingsStart-1]
		if l.Modes&(IPs|Relative) == 0 && around[surroundingsStart+1] == '/' && class[around[surroundingsStart+2]]&alnum != 0 {
			return true // /bin:/usr/bin
		}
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
func (l *Lexer) nameEnd(start int) int {
	n := l.names.Span(l.text[start : start+host.MaxName])
	if end := start + n; n > 0 && n < host.MaxName && class[l.text[end]]&nameChar == 0 && class[l.text[end-1]]&alnum != 0 {
		return end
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
	const http, lower = 'h' | 't'<<8 | 't'<<16 | 'p'<<24, 0x2020202020202020
	word, plain, secure := binary.LittleEndian.Uint64(before)|lower, 0, 0
	if word>>32 == http { // these become no branch, which could not be predicted
		plain = 1
	}
	if word>>24 == http|'s'<<32 {
		secure = 1
	}
	return len("http")*plain + len("https")*secure
}

// plainURLs is the hottest code of the lexer. It takes the anchors at the front
// that are URLs of the very plainest kind, and returns how many.
func (l *Lexer) plainURLs(anchors []simd.Anchor) (taken int) {
	const hostAt = surroundingsStart + simd.RunStart
	used := len(l.hits)
	l.hits = slices.Grow(l.hits, len(anchors))
	hits := l.hits[used:][:len(anchors)]
	outerLine, outerAt := l.outer.line, int32(l.outer.at)
	if !l.outer.live {
		outerLine = math.MinInt32
	}
	for ; taken < len(anchors); taken++ {
		a := &anchors[taken]
		around := l.surroundingsOf(int(a.At))
		if around == nil || binary.LittleEndian.Uint32(around[surroundingsStart:])<<8 != ':'<<8|'/'<<16|'/'<<24 {
			break
		}
		n := a.Run & (simd.Window - 1)
		if class[around[hostAt-1+n]]&alnum == 0 || l.neighbours[around[hostAt+n]]&(endsPlainURLHost|mayBeEscape) != endsPlainURLHost {
			break
		}
		schemeLength := webSchemeLength(around[:surroundingsStart])
		before := around[(surroundingsStart-1-schemeLength)&127]
		if schemeLength == 0 || l.neighbours[before]&(beforePlainURL|mayBeEscape|addsEndRule) != beforePlainURL {
			break
		}
		start, hostStart := a.At-int32(schemeLength), a.At+simd.RunStart
		if a.Line <= outerLine && (outerAt >= start || class[before]&terminator == 0) {
			break // it may be nested
		}
		outerLine, outerAt = a.Line, hostStart+n
		h := &hits[taken]
		h.Host, h.Anchor, h.Line, h.End = around[hostAt:hostAt+n], a.At, a.Line, 0
		h.Start, h.Authority, h.HostStart, h.HostEnd, h.Path = start, hostStart, hostStart, outerAt, outerAt
		h.Kind, h.Origin, h.Doubt, h.Via, h.Level, h.ends = record.URL, host.NetworkURL, record.NoReason, 0, 0, 0
	}
	if taken > 0 {
		l.hits, l.floor, l.inner.live = l.hits[:used+taken], max(l.floor, int(outerAt)), false
		l.outer.start(&hits[taken-1], outerLine)
	}
	return taken
}

// plainURL also takes a port, a long host, a URL at a line's start or end, and a nested one.
func (l *Lexer) plainURL(colon int) bool {
	start, hostStart := colon-webSchemeLength(l.text[colon-surroundingsStart:]), colon+len("://")
	if start == colon || string(l.text[colon+1:hostStart]) != "//" || !l.borders(start-1, beforePlainURL) {
		return false
	}
	hostEnd := l.nameEnd(hostStart)
	if hostEnd == 0 {
		return false
	}
	path := l.portEnd(hostEnd)
	if !l.borders(path, endsPlainURLHost) {
		return false
	}
	h := l.newHit(start, colon, hostStart, hostEnd)
	h.Authority, h.Path, h.ends = int32(hostStart), int32(path), endRuleAfter(rune(l.text[start-1]))
	l.floor = max(l.floor, path)
	l.leftURL(start)
	l.openURL(h, l.line)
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

// nameWindow is how far before an anchor a plain word may start.
const nameWindow = 24

// plainWord returns the start of the plain word that ends at text[i], or 0 if there
// is none. It also returns the name bytes and the dots from there to text[i+40].
func (l *Lexer) plainWord(i, floor int) (start int, name, dots uint64) {
	if i <= simd.Window {
		return 0, 0, 0
	}
	name, dots = l.names.Match((*[simd.Window]byte)(l.text[i-nameWindow:]))
	skipped := bits.Len32(^uint32(name) & (1<<nameWindow - 1))
	start, name, dots = i-nameWindow+skipped, name>>(skipped&63), dots>>(skipped&63)
	for ; class[l.text[start-1]]&nameChar != 0 && start > i-simd.Window; start-- { // a long word, or capitals
		name = 0
	}
	if start == i || start < floor || l.text[start] == 'B' && l.text[start-1] == '(' || // ESC ( B
		class[l.text[start]]&alnum == 0 || !l.borders(start-1, beforePlainWord) || !l.leftURL(start) {
		return 0, 0, 0
	}
	return start, name, dots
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
	start, _, _ := l.plainWord(at, l.floor)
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
	start, name, dots := l.plainWord(dot, max(l.floor, l.named))
	if start == 0 || l.Modes&IPs != 0 && class[l.text[start]]&digit != 0 {
		return false
	}
	n := bits.TrailingZeros64(^name)
	dots &= 1<<(n&63) - 1
	end, lastLabel := start+n, bits.Len64(dots)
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
	if l.named = end; !isShortAndNormal || !l.endings.IsSurelyHost(l.List, written, bits.TrailingZeros64(dots), lastLabel) {
		var ok bool
		if kind, doubt, ok = l.judgeName(hostText{name: written}, nameContext{}); !ok {
			return true
		}
	}
	h := l.newHit(start, dot, start, end)
	h.Authority, h.Kind, h.Origin, h.Doubt, h.ends, l.floor = h.Start, kind, host.Bare, doubt, atPath, end
	return true
}
