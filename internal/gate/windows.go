package gate

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
)

// A view is made only of windows: the clusters that chose its layer, with the text around them. An escape
// that decoding gives may reach beyond its cluster, as the ESC of \u001b[0m does.

const (
	// leastMargin holds any such escape but a tag. The window goes on to the end of the word there.
	leastMargin = 16
	// mostMargin holds a tag, or a name.
	mostMargin = 320
)

// setWindow sets that of a cluster, within its line.
func (s *step) setWindow(c *cluster) {
	text := s.view.Text
	if c.isClosed(text) {
		c.windowStart, c.windowEnd = max(c.start-1, 0), min(c.end+1, len(text))
		return
	}
	first, last := max(c.start-mostMargin, 0), min(c.end+mostMargin, len(text))
	start, end := first, last
	if !c.givesTag {
		start = reading.WordStart(text, max(c.start-leastMargin, 0), first)
		end = reading.WordEnd(text, min(c.end+leastMargin, last), last)
	}
	// Where the word ends with its line, a layer may go on to the next.
	if isAtLineEnd(text, start) {
		start = first
	}
	if isAtLineEnd(text, end) {
		end = last
	}
	end = min(end+1, last)
	c.windowStart, c.windowEnd = s.withinLine(c, start, end)
}

// isClosed reports whether no escape that decoding gives can reach past the byte on either side of a cluster. One that does has
// a byte that is no link, such as the "=" of a soft break or the spaces of " [.] ", and that is close to its other bytes.
func (c *cluster) isClosed(text []byte) bool {
	const nearStart, nearEnd = len("[do"), len("255D dot")
	first, last := c.escapes[0], c.escapes[len(c.escapes)-1]
	mayOpenEscape := func(i int) bool { return 0 <= i && i < len(text) && strings.IndexByte("= <>\t\r\n", text[i]) >= 0 }
	isOpenBefore := int(first.start) <= c.start+nearStart && mayOpenEscape(c.start-1)
	isOpenAfter := int(last.end) >= c.end-nearEnd && mayOpenEscape(c.end)
	return !c.givesTag && !isOpenBefore && !isOpenAfter && bytes.IndexByte(text[c.start:c.end], '\n') < 0
}

func isAtLineEnd(text []byte, i int) bool { return i < len(text) && text[i] == '\n' }

// withinLine narrows the text around a cluster to what is there for every chunk size.
func (s *step) withinLine(c *cluster, start, end int) (int, int) {
	text := s.view.Text
	if s.view.Parent == nil {
		return lex.LineStart(text, c.start, start), lex.LineEnd(text, c.end, end)
	}
	if n := bytes.IndexByte(text[c.end:end], decode.Barrier); n >= 0 {
		end = c.end + n
	}
	return start + decode.LastIndexByte(text[start:c.start], decode.Barrier) + 1, end
}

// decodeInto makes next the view with one layer decoded, around the clusters that have chosen it.
func (s *step) decodeInto(next *step, layer uint8) {
	next.decoded.Reset(s.view)
	next.changes, next.windows = next.changes[:0], append(next.windows[:0], 0)
	w := viewWriter{step: next, edits: s.edits[layer]}
	windowEnd := 0
	for i := range s.clusters {
		c := &s.clusters[i]
		if c.layers>>layer&1 == 0 {
			continue
		}
		if c.windowEnd == 0 {
			s.setWindow(c)
		}
		if c.windowStart > windowEnd {
			w.finishWindow(windowEnd)
			w.startWindow(c.windowStart)
		}
		windowEnd = max(windowEnd, c.windowEnd)
		w.decodeUpTo(c.start, 0)
		w.decodeUpTo(c.end, c.share)
	}
	w.finishWindow(windowEnd)
}

// A viewWriter fills in the view of a step.
type viewWriter struct {
	*step
	edits  []decode.Edit // that it has yet to pass
	copied int           // how far it is in the parent
}

func (w *viewWriter) startWindow(start int) {
	w.windows = append(w.windows, int32(len(w.decoded.Text)+1))
	w.decoded.Put(decode.BarrierAt(start))
	w.copied = start
}

func (w *viewWriter) finishWindow(end int) {
	w.decodeUpTo(end, 0)
	w.decoded.Copy(w.copied, end)
}

// decodeUpTo applies the edits that end by a position. They count as changes if they have a share.
func (w *viewWriter) decodeUpTo(end int, share int32) {
	v := &w.decoded
	for ; len(w.edits) > 0 && int(w.edits[0].End) <= end; w.edits = w.edits[1:] {
		e := w.edits[0]
		if int(e.Start) < w.copied {
			continue
		}
		v.Copy(w.copied, int(e.Start))
		start := int32(len(v.Text))
		v.Put(e)
		w.copied = int(e.End)
		switch last := len(w.changes) - 1; {
		case share == 0:
		case last >= 0 && w.changes[last].end == start && w.changes[last].share == share:
			w.changes[last].end = int32(len(v.Text))
		default:
			w.changes = append(w.changes, change{start: start, end: int32(len(v.Text)), share: share})
		}
	}
}
