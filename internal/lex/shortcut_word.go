package lex

import (
	"bytes"
	"math/bits"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// wordStart returns the start of the plain word that ends at text[end], or 0 if there is none.
func (l *Lexer) wordStart(end, limit int) int {
	if end <= 2*simd.Window {
		return 0
	}
	name, _ := l.names.Match((*[simd.Window]byte)(l.text[end-simd.Window:]))
	start := end - bits.LeadingZeros64(^name)
	for class[l.text[start-1]]&nameChar != 0 && start > end-simd.Window { // capitals
		start--
	}
	mayStartInEscape := l.text[start-2] == escapeByte // ESC(B
	if start == end || start < limit || mayStartInEscape {
		return 0
	}
	if !isByte(l.text[start], alnum) || !l.borders(start-1, beforePlainWord) || !l.leftURL(start) {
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
	start := l.wordStart(at, l.overlap.claimedEnd)
	if start == 0 {
		return false
	}
	h := l.newHit(start, at, at+1, end)
	h.Authority, h.Kind, h.Origin, h.ends = h.Start, record.Email, host.Email, atPath
	l.overlap.claim(end)
	if l.isMessageID(start) {
		h.ContextReason = record.NotAnAddress
	}
	return true
}

// commonNames is to bare names what commonURLs is to URLs.
func (l *Lexer) commonNames(anchors []simd.Anchor) (taken int) {
	const dotAt, lookahead = 24, 4
	firstClasses := alnum
	if l.finds.ips {
		firstClasses = alpha
	}
	for taken+lookahead < len(anchors) && !l.overlap.outer.live {
		a := (*[1 + lookahead]simd.Anchor)(anchors[taken:])
		dot := int(a[0].At)
		if dot < simd.Window || dot >= l.shortcutLimit {
			break
		}
		base := dot - dotAt
		around := (*surroundings)(l.text[base : base+len(surroundings{})])
		if around[dotAt] != '.' || class[around[dotAt+1]]&alpha == 0 {
			break
		}
		name, dots := l.names.Match((*[simd.Window]byte)(around[:]))
		// If the name runs out of the window, a byte of it is taken for its neighbour, and fails.
		start, end := bits.Len32(^uint32(name)&(1<<dotAt-1)|1), dotAt+bits.TrailingZeros64(^(name>>dotAt))
		dots = dots & (1<<(end&63) - 1) >> (start & 63)
		after := end & 127
		if around[after] == ':' && around[(after+1)&127] == ' ' {
			after++
		}
		if dots&(dots<<1) != 0 || dots == 0 || base+start < l.overlap.firstNameStart() ||
			class[around[start&127]]&firstClasses == 0 || class[around[(end-1)&127]]&alpha == 0 ||
			l.neighbours[around[(start-1)&127]]&(beforePlainWord|mayBeEscape) != beforePlainWord && !l.borders(base+start-1, beforePlainWord) ||
			l.neighbours[around[after&127]]&(endsPlainName|mayBeEscape) != endsPlainName && !l.borders(base+after, endsPlainName) ||
			!l.endings.IsSurelyHost(l.config.List, around[start:end], bits.TrailingZeros64(dots), bits.Len64(dots)) {
			break
		}
		l.line = a[0].Line
		l.overlap.markTried(base + end)
		l.addName(base+start, dot, base+end, record.Domain, record.NoReason)
		// The name's further dots are passed over without a branch, which could not be predicted.
		last := int32(base + end)
		taken += 1 - int((a[1].At-last)>>31+(a[2].At-last)>>31+(a[3].At-last)>>31+(a[4].At-last)>>31)
	}
	return taken
}

// plainName also takes a long name, an ambiguous one, and a word that is none.
func (l *Lexer) plainName(dot int) bool {
	start := l.wordStart(dot, l.overlap.firstNameStart())
	if start == 0 || l.finds.ips && class[l.text[start]]&digit != 0 {
		return false
	}
	end := l.nameEnd(start)
	if end == 0 || !l.endsName(end) || class[l.text[end-1]]&digit != 0 || bytes.Contains(l.text[start:end], []byte("..")) {
		return false // a digit may be a port's
	}
	l.overlap.markTried(end)
	kind, reason, ok := l.judgeName(hostText{name: l.text[start:end]}, nameContext{})
	if ok {
		l.addName(start, dot, end, kind, reason)
	}
	return true
}

// addName adds the name text[start:end], which has no path.
func (l *Lexer) addName(start, dot, end int, kind record.Kind, reason record.Reason) {
	h := l.newHit(start, dot, start, end)
	h.Authority, h.Kind, h.Origin, h.ContextReason, h.ends = h.Start, kind, host.Bare, reason, atPath
	l.overlap.claim(end)
}
