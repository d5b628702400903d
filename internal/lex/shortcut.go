package lex

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Nearly every candidate is plain ASCII between plain delimiters. The shortcuts
// here read those without decoding, and hand anything else to the general code.
// They add no rule of their own: the tests compare the lexer with and without them.

// shortcutMargin is how much text the shortcuts need after an anchor.
const shortcutMargin = 2 * host.MaxName

// What a byte next to a candidate settles without a further look.
const (
	endsPlainURLHost uint8 = 1 << iota
	endsPlainName
	beforePlainURL
	beforePlainWord
)

var neighbour = func() (neighbour [256]uint8) {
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
	return neighbour
}()

// shortcut handles the anchor at text[i] if it is a plain one.
func (l *Lexer) shortcut(i int) bool {
	if i < len("\nhttps") || i+shortcutMargin > len(l.text) {
		return false
	}
	switch l.text[i] {
	case ':':
		return l.plainURL(i)
	case '@':
		return i < l.floor || l.plainEmail(i)
	case '.':
		return l.Modes&Bare != 0 && class[l.text[i+1]]&alpha != 0 && (i < max(l.floor, l.named) || l.plainName(i))
	}
	return false
}

// borders reports whether text[i] is a neighbour of the given kind, and means only itself.
func (l *Lexer) borders(i int, kind uint8) bool {
	c := l.text[i]
	return neighbour[c]&kind != 0 && (c > ' ' || l.isPlainSpace(i))
}

func (l *Lexer) isPlainSpace(i int) bool {
	if l.text[i] == '\n' {
		return !isSoftBreak(l.text, i)
	}
	return l.Modes&Defanged == 0 || l.text[i] != ' ' || IsBreak(l.text, i)
}

// nameEnd returns the end of the plain name at text[start], or 0 if there is none.
func (l *Lexer) nameEnd(start int) int {
	rest := (*[host.MaxName]byte)(l.text[start:])
	n := 0
	for n < len(rest) && class[rest[n]]&nameChar != 0 {
		n++
	}
	if n == 0 || class[rest[n-1]]&alnum == 0 {
		return 0
	}
	return start + n
}

// leftURL reports whether the lexer is plainly in no URL at text[start].
func (l *Lexer) leftURL(start int) bool {
	if l.line > l.outer.line || class[l.text[start-1]]&terminator != 0 {
		l.outer.live = false
	}
	return !l.outer.live
}

func (l *Lexer) plainURL(colon int) bool {
	const lower, http = 0x20202020, 'h' | 't'<<8 | 't'<<16 | 'p'<<24
	text := l.text
	start := colon - len("http")
	if text[colon-1]|0x20 == 's' {
		start--
	}
	if text[colon+1] != '/' || text[colon+2] != '/' || binary.LittleEndian.Uint32(text[start:])|lower != http {
		return false
	}
	before := text[start-1]
	if before < 0x80 && !l.borders(start-1, beforePlainURL) || before == '+' && l.Modes&Schemes != 0 {
		return false
	}
	hostStart := colon + len("://")
	hostEnd := l.nameEnd(hostStart)
	if hostEnd == 0 {
		return false
	}
	path := hostEnd
	if text[path] == ':' {
		port := 0
		for path++; class[text[path]]&digit != 0 && path <= hostEnd+5; path++ {
			port = port*10 + int(text[path]-'0')
		}
		if port == 0 || port > math.MaxUint16 {
			return false
		}
	}
	if !l.borders(path, endsPlainURLHost) {
		return false
	}
	h := l.newHit(start, colon, hostStart, hostEnd)
	h.Authority, h.Path, h.ends = int32(hostStart), int32(path), endRuleAfter(rune(before))
	if l.leftURL(start) {
		l.outer.start(h, l.line)
		l.inner.live = false
	} else {
		l.openURL(h, l.line)
	}
	l.floor = max(l.floor, path)
	return true
}

// newHit adds a hit for the caller to complete in place.
func (l *Lexer) newHit(start, anchor, hostStart, hostEnd int) *Hit {
	l.hits = append(l.hits, Hit{})
	h := &l.hits[len(l.hits)-1]
	h.Host, h.Anchor, h.Line = l.text[hostStart:hostEnd], int32(anchor), l.line
	h.Start, h.Authority, h.HostStart, h.HostEnd, h.Path = int32(start), int32(start), int32(hostStart), int32(hostEnd), int32(hostEnd)
	return h
}

// wordStart returns the start of the plain word that ends at text[end], or 0 if there is none.
func (l *Lexer) wordStart(end, floor int) int {
	const longest = 64
	start := end
	for limit := max(end-longest, floor, 1); start > limit && class[l.text[start-1]]&nameChar != 0; {
		start--
	}
	if start == end || class[l.text[start]]&alnum == 0 || !l.borders(start-1, beforePlainWord) || !l.leftURL(start) {
		return 0
	}
	return start
}

// endsName reports whether a scheme-less host plainly ends at text[i].
func (l *Lexer) endsName(i int) bool {
	return l.borders(i, endsPlainName) || l.text[i] == ':' && l.text[i+1] == ' ' && l.isPlainSpace(i+1)
}

func (l *Lexer) plainEmail(at int) bool {
	if l.text[at-1] == ' ' && l.isPlainSpace(at-1) {
		return true // no local part
	}
	start, end := l.wordStart(at, l.floor), l.nameEnd(at+1)
	if start == 0 || end == 0 || !l.endsName(end) || bytes.IndexByte(l.text[at:end], '.') < 0 {
		return false
	}
	h := l.newHit(start, at, at+1, end)
	h.Kind, h.Origin, h.ends, l.floor = record.Email, host.Email, atPath, end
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
	end := l.nameEnd(start)
	if end == 0 || !l.endsName(end) || bytes.Contains(l.text[start:end], []byte("..")) {
		return false
	}
	l.named = end
	if kind, doubt, ok := l.judgeName(hostText{name: l.text[start:end]}, nameContext{}); ok {
		h := l.newHit(start, dot, start, end)
		h.Kind, h.Origin, h.Doubt, h.ends, l.floor = kind, host.Bare, doubt, atPath, end
	}
	return true
}
