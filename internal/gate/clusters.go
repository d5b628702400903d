package gate

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// Decoding every layer in every order would give thousands of views of any long text. Two things keep them few, and lose no name.
//
//   - A view can hold a new name only where it differs from its parent. So a step is taken only for the cluster
//     around such a change: the escapes that could be in one name with it.
//   - Two layers whose escapes do not overlap give the same view in either order. So they are taken in the order of decode.Layers.

// A change is text[start:end] of a view, which its parent had in another form.
type change struct {
	start, end int32
	share      int32 // how many views it may yet lead to
}

// A cluster is some escapes and changes, with the characters of a name between and around them.
type cluster struct {
	start, end int
	escapes    []escape
	layers     uint32 // a bit for each that is to be decoded for it
	givesTag   bool   // one of its escapes stands for an angle bracket
	share      int32  // that of each such view; 0 if the cluster has no change
	// The text that is decoded with it, since an escape of the next view may reach that far. It is set on demand.
	windowStart, windowEnd int
}

// asciiLinks are the bytes by which a name, an address or an encoded run may join two escapes, and those
// of an escape that decoding may complete.
const asciiLinks = ascii.Letters + ascii.Digits + ".-_:" + "/+," + "%&#;\\[](){}^\x1b"

// links holds those, and every byte past ASCII.
var links = func() (links [256]bool) {
	for c := range links {
		links[c] = c >= utf8.RuneSelf || strings.IndexByte(asciiLinks, byte(c)) >= 0
	}
	return links
}()

// isLink is links for text[i]. A line's end is one too, if a layer may go on past it, and so is a space in an array.
func isLink(text []byte, i int) bool {
	if text[i] == '\r' && i+1 < len(text) {
		return text[i+1] == '\n' && decode.MaySpanLine(text, i+1)
	}
	return links[text[i]] || text[i] == '\n' && decode.MaySpanLine(text, i) || text[i] == ' ' && decode.IsInByteArray(text, i)
}

// linksEnd returns the end of the links at text[i].
func linksEnd(ascii *simd.Set, text []byte, i int) int {
	for i < len(text) && isLink(text, i) {
		if i++; text[i-1] < utf8.RuneSelf {
			i += ascii.Span(text[i:])
		}
	}
	return i
}

// findClusters lists those of a step's view that have a change. The whole of a new text counts as one.
func (s *step) findClusters(ascii *simd.Set) {
	text, escapes, changes := s.view.Text, s.escapes, s.changesNearFinds()
	for previousEnd := 0; len(changes) > 0 || s.isNewText && len(escapes) > 0; {
		start := len(text)
		if len(escapes) > 0 {
			start = int(escapes[0].start)
		}
		if len(changes) > 0 {
			start = min(start, int(changes[0].start))
		}
		end, escapeCount, changeCount := start, 0, 0
		for {
			if escapeCount < len(escapes) && int(escapes[escapeCount].start) <= end {
				end = max(end, int(escapes[escapeCount].end))
				escapeCount++
			} else if changeCount < len(changes) && int(changes[changeCount].start) <= end {
				end = max(end, int(changes[changeCount].end))
				changeCount++
			} else if further := linksEnd(ascii, text, end); further > end {
				end = further
			} else {
				break
			}
		}
		if s.isNewText || changeCount > 0 {
			for start > previousEnd && (links[text[start-1]] || isLink(text, start-1)) {
				start--
			}
			s.clusters = append(s.clusters, cluster{})
			c := &s.clusters[len(s.clusters)-1]
			c.start, c.end, c.share, c.escapes = start, end, s.share, escapes[:escapeCount]
			s.chooseLayers(c, changes[:changeCount])
		}
		escapes, changes, previousEnd = escapes[escapeCount:], changes[changeCount:], end
	}
}

// changesNearFinds leaves out those whose window has no escape and no anchor, as most have not.
func (s *step) changesNearFinds() []change {
	s.nearChanges = s.nearChanges[:0]
	escapes, anchors, changes := s.escapes, s.anchors, s.changes
	for i := 0; len(changes) > 0; i++ {
		end, hasFind := int32(len(s.view.Text)+1), false
		if i+1 < len(s.windows) {
			end = s.windows[i+1]
		}
		for ; len(escapes) > 0 && escapes[0].start < end; escapes = escapes[1:] {
			hasFind = true
		}
		for ; len(anchors) > 0 && anchors[0].at < end; anchors = anchors[1:] {
			hasFind = true
		}
		for ; len(changes) > 0 && changes[0].start < end; changes = changes[1:] {
			if hasFind {
				s.nearChanges = append(s.nearChanges, changes[0])
			}
		}
	}
	return s.nearChanges
}

// chooseLayers sets a cluster's layers, and divides the least share of its changes among them.
func (s *step) chooseLayers(c *cluster, changes []change) {
	if len(changes) > 0 {
		c.share = slices.MinFunc(changes, func(a, b change) int { return int(a.share - b.share) }).share
	}
	// A new escape may have joined what were two clusters, so the order starts afresh.
	startsAfresh := s.isNewText
	for _, e := range c.escapes {
		for len(changes) > 0 && changes[0].end <= e.start {
			changes = changes[1:]
		}
		if isNew := len(changes) > 0 && changes[0].start < e.end; isNew {
			startsAfresh = true
		}
		meaning := s.edits[e.layer][e.edits.first].First()
		c.givesTag = c.givesTag || meaning == '<' || meaning == '>'
		c.layers |= 1 << e.layer
	}
	if !startsAfresh {
		c.layers &^= 1<<(s.layer+1) - 1
	}
	if count := bits.OnesCount32(c.layers); count > 1 {
		c.share /= int32(count)
	}
}
