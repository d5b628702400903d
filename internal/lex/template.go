package lex

import (
	"bytes"
	"strings"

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
		followsName := end > hostStart && isByte(l.text[end-1], alnum) && strings.ContainsRune("#<(", c.R)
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
