package lex

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
)

// A template's placeholder may hold any text, as in https://${{ env.STAGE }}.example.org. It is one piece of its URL's authority.

// mayHaveTemplate reports whether what was read of a URL's authority has a placeholder, or stops at one.
func (l *Lexer) mayHaveTemplate(h *Hit) bool {
	const reach = len(".$(")
	return bytes.ContainsAny(l.text[h.Authority:min(int(h.Path)+reach, len(l.text))], "${%<([")
}

// readTemplate reads such an authority again, with each placeholder whole. As that may cross a break, where the
// lexer must forget all, it comes after the URL has been entered and claimed, and changes only the hit.
func (l *Lexer) readTemplate(h *Hit) {
	hostStart, colon, end, hasPlaceholder := l.splitTemplate(int(h.Authority), h.Level)
	if !hasPlaceholder || end <= int(h.Path) {
		return
	}
	name, port := bytes.TrimRight(l.text[hostStart:colon], "."), l.text[colon:end]
	h.Host, h.HostStart, h.HostEnd, h.Path = name, int32(hostStart), int32(hostStart+len(name)), int32(end)
	if len(port) == 0 {
		h.Path = h.HostEnd
	}
	switch {
	case host.HasPlaceholder(name):
		h.ContextReason = record.InvalidHost
	case len(port) > len(":") && !isDigits(port[len(":"):]):
		h.ContextReason = record.InvalidPort
	default:
		h.ContextReason = record.NoReason
	}
}

// splitTemplate returns where the host of the authority at text[start] starts, where its port does, and where that ends.
func (l *Lexer) splitTemplate(start int, level uint8) (hostStart, colon, end int, hasPlaceholder bool) {
	const longest = 4 * host.LongestPlaceholder
	hostStart, colon, end = start, -1, start
	for end < min(start+longest, len(l.text)) {
		c, size := l.at(end), host.PlaceholderLength(l.text[end:])
		// After a whole host, #{x} starts the fragment, <b> is markup, and (a) a remark.
		followsName := size > 0 && strings.ContainsRune("#<(", c.R) && end > hostStart && isByte(l.text[end-1], alnum) &&
			(c.R == '(' || l.isComplete(l.text[hostStart:endIfNone(colon, end)]))
		switch {
		case size > 0 && !followsName:
			hasPlaceholder = true
			end += size
			continue
		case c.Depth() > level:
		case c.R == '@':
			hostStart, colon = c.End, -1
		case c.R == ':' && colon < 0:
			colon = end
		case !is(c.R, nameChar) && !idn.IsLetter(c.R):
			return hostStart, endIfNone(colon, end), end, hasPlaceholder
		}
		end = c.End
	}
	return hostStart, endIfNone(colon, end), end, hasPlaceholder && end == len(l.text)
}

func endIfNone(colon, end int) int {
	if colon < 0 {
		return end
	}
	return colon
}

// templateWithoutScheme adds a URL such as //${CDN}.example.org, given the dot after its last placeholder. It reports whether there is one.
func (l *Lexer) templateWithoutScheme(dot int) bool {
	if !l.finds.www || dot == 0 || l.text[dot-1] != '}' && l.text[dot-1] != ')' || !unicode.IsLetter(l.at(dot+1).R) {
		return false
	}
	if l.overlap.isClaimed(dot) {
		return false
	}
	reach := max(dot-classify.Reach, 0) // which any reading of the dot's word has
	slashes := bytes.LastIndex(l.text[reach:dot], []byte("//"))
	start := reach + slashes
	if slashes < 0 || start > 0 && (l.text[start-1] == ':' || l.text[start-1] == '/') {
		return false
	}
	_, colon, _, hasPlaceholder := l.splitTemplate(start+len("//"), 0)
	if !hasPlaceholder || colon <= dot || host.HasPlaceholder(l.text[dot:colon]) {
		return false
	}
	if isInPlaceholder := bytes.ContainsAny(l.text[dot:colon], "})>"); isInPlaceholder {
		return false
	}
	h := Hit{Start: int32(start), Authority: int32(start + len("//")), Kind: record.URL, Origin: host.NetworkURL, ends: atPath}
	l.readTemplate(&h)
	path := h.Path
	h.Path = h.HostEnd // no more is claimed, since a port's placeholder may cross a break
	l.emit(&h, dot)
	l.hits[len(l.hits)-1].Path = path
	return true
}
