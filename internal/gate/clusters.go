package gate

import (
	"bytes"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/lex"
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
	share      int32  // that of each such view; 0 if the cluster has no change
	// The text that is decoded with it, since an escape of the next view may reach that far. It is set on demand.
	windowStart, windowEnd int
}

// links holds the bytes by which one name or address may join two escapes.
var links = func() (links [256]bool) {
	for c := range links {
		links[c] = c >= utf8.RuneSelf || asciiKinds[c] != outside || c == ':'
	}
	return links
}()

// findClusters lists those of a step's view that have a change. The whole of a new text counts as one.
func (s *step) findClusters() {
	text, escapes, changes := s.view.Text, s.escapes, s.changes
	s.clusters = s.clusters[:0]
	for previousEnd := 0; len(changes) > 0 || s.isNewText && len(escapes) > 0; {
		c := cluster{start: len(text), share: s.share}
		if len(escapes) > 0 {
			c.start = int(escapes[0].start)
		}
		if len(changes) > 0 {
			c.start = min(c.start, int(changes[0].start))
		}
		escapeCount, changeCount := 0, 0
		for c.end = c.start; ; {
			for c.end < len(text) && links[text[c.end]] {
				c.end++
			}
			if escapeCount < len(escapes) && int(escapes[escapeCount].start) <= c.end {
				c.end = max(c.end, int(escapes[escapeCount].end))
				escapeCount++
			} else if changeCount < len(changes) && int(changes[changeCount].start) <= c.end {
				c.end = max(c.end, int(changes[changeCount].end))
				changeCount++
			} else {
				break
			}
		}
		if s.isNewText || changeCount > 0 {
			for c.start > previousEnd && links[text[c.start-1]] {
				c.start--
			}
			c.escapes = escapes[:escapeCount]
			s.chooseLayers(&c, changes[:changeCount])
			s.clusters = append(s.clusters, c)
		}
		escapes, changes, previousEnd = escapes[escapeCount:], changes[changeCount:], c.end
	}
}

// chooseLayers sets a cluster's layers, and divides the least share of its changes among them.
func (s *step) chooseLayers(c *cluster, changes []change) {
	if len(changes) > 0 {
		c.share = slices.MinFunc(changes, func(a, b change) int { return int(a.share - b.share) }).share
	}
	for _, e := range c.escapes {
		for len(changes) > 0 && changes[0].end <= e.start {
			changes = changes[1:]
		}
		isNew := len(changes) > 0 && changes[0].start < e.end
		if s.isNewText || isNew || e.layer > s.layer {
			c.layers |= 1 << e.layer
		}
	}
	c.share /= int32(max(bits.OnesCount32(c.layers), 1))
}

// margin is how far an escape that decoding gives may reach beyond a cluster. The longest are tags.
const margin = 256

// setWindow widens a cluster by the margin, within its line. It cuts no run of digits, which would leave a piece of a name.
func (s *step) setWindow(c *cluster) {
	text := s.view.Text
	start, end := max(c.start-margin, 0), min(c.end+margin, len(text))
	if s.view.Parent == nil {
		start, end = lex.LineStart(text, c.start, start), lex.LineEnd(text, c.end, end)
	} else {
		start += decode.LastIndexByte(text[start:c.start], decode.Barrier) + 1
		if n := bytes.IndexByte(text[c.end:end], decode.Barrier); n >= 0 {
			end = c.end + n
		}
	}
	for start > 0 && decode.IsDigit(text[start-1]) {
		start--
	}
	for end < len(text) && decode.IsDigit(text[end]) {
		end++
	}
	c.windowStart, c.windowEnd = start, end
}

// decodeInto makes next the view with one layer decoded, around the clusters that have chosen it.
func (s *step) decodeInto(next *step, layer uint8) {
	v, edits := &next.decoded, s.edits[layer]
	v.Reset(s.view)
	next.changes = next.changes[:0]
	copied, windowEnd := 0, 0
	decodeUpTo := func(end int, share int32) {
		for ; len(edits) > 0 && int(edits[0].End) <= end; edits = edits[1:] {
			if e := &edits[0]; int(e.Start) >= copied {
				v.Copy(copied, int(e.Start))
				start := len(v.Text)
				v.Put(e)
				copied = int(e.End)
				next.noteChange(start, share)
			}
		}
	}
	endWindow := func() {
		decodeUpTo(windowEnd, 0)
		v.Copy(copied, windowEnd)
	}
	for i := range s.clusters {
		c := &s.clusters[i]
		if c.layers>>layer&1 == 0 {
			continue
		}
		if c.windowEnd == 0 {
			s.setWindow(c)
		}
		if c.windowStart > windowEnd {
			endWindow()
			v.Put(new(decode.ByteEdit(c.windowStart, c.windowStart, 0, decode.Barrier)))
			copied = c.windowStart
		}
		windowEnd = max(windowEnd, c.windowEnd)
		decodeUpTo(c.start, 0)
		decodeUpTo(c.end, c.share)
	}
	endWindow()
}

// noteChange adds the one that ends the view in the making, unless it has no share.
func (s *step) noteChange(start int, share int32) {
	end, last := int32(len(s.decoded.Text)), len(s.changes)-1
	switch {
	case share == 0:
	case last >= 0 && int(s.changes[last].end) == start && s.changes[last].share == share:
		s.changes[last].end = end
	default:
		s.changes = append(s.changes, change{start: int32(start), end: end, share: share})
	}
}
