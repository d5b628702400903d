package lex

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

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

// commonURLs is the hottest code of the lexer. It takes the anchors at the front
// that are URLs of the very plainest kind, and returns how many.
func (l *Lexer) commonURLs(anchors []simd.Anchor) (taken int) {
	const hostAt = surroundingsStart + simd.RunStart
	used := len(l.hits)
	l.hits = slices.Grow(l.hits, len(anchors))
	hits := l.hits[used:][:len(anchors)]
	outerLine, outerAt := l.overlap.outer.line, int32(l.overlap.outer.at)
	if !l.overlap.outer.live {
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
		h.Kind, h.Origin, h.ContextReason, h.Via, h.Level, h.ends = record.URL, host.NetworkURL, record.NoReason, 0, 0, 0
	}
	if taken > 0 {
		l.hits = l.hits[:used+taken]
		l.overlap.claim(int(outerAt))
		l.overlap.enter(&hits[taken-1], outerLine)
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
	l.overlap.claim(path)
	l.leftURL(start)
	l.openURL(h, l.line)
	return true
}

// portEnd returns the end of a valid port at text[i], or i.
func (l *Lexer) portEnd(i int) int {
	port, end := 0, i+1
	for ; l.text[i] == ':' && class[l.text[end]]&digit != 0 && end <= i+maxPortDigits; end++ {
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
		hostStart += len("//")
	case isEncodedSlash(text[hostStart:]) && isEncodedSlash(text[hostStart+3:]):
		hostStart += len("%2F%2F")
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
	l.overlap.claim(end)
	return true
}

func isEncodedSlash(text []byte) bool {
	return text[0] == '%' && text[1] == '2' && text[2]|caseBit == 'f'
}
