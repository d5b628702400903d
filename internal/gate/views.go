package gate

import (
	"bytes"
	"math/bits"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

const (
	// MaxDepth is how many layers are decoded, one after another.
	MaxDepth = 12
	// maxViews bounds the views of one cluster. Each step divides it among the layers that may come next.
	maxViews = 1 << 12
)

// An explorer searches every view of a text, depth first.
type explorer struct {
	surveyor
	matcher *Matcher
	reader  *reading.Reader
	links   *simd.Set
	vector  bool
	steps   [MaxDepth + 1]*step // made on demand

	written decode.View
	offset  int // of the written text in its window
	found   findings
	names   []byte // holds the hosts of its places
}

// findings are those of one text, with positions in its window.
type findings struct {
	places   []place
	tooDeep  []span
	newlines int
}

type span struct{ start, end int }

// A step is one view on the way down, with what is known of it.
type step struct {
	survey
	view    *decode.View
	decoded decode.View // the view, unless that is a new text
	via     record.Via  // all layers on the way here
	// isNewText says that all of the view is new, as the text as written and a decoded run are. It then has a share.
	isNewText bool
	share     int32
	// Otherwise one layer's escapes were decoded.
	layer   uint8
	changes []change
	windows []int32 // where each of the stretches starts that it was made of

	nearChanges []change
	clusters    []cluster
	runs        *decode.Runs
	viewCopy    *decode.View // once a place needs one
}

func newExplorer(g *Gate, matcher *Matcher) explorer {
	config := g.lexer
	config.Modes |= Modes
	return explorer{surveyor: newSurveyor(g), matcher: matcher, reader: reading.NewReader(config.Reading()), links: simd.NewSet(asciiLinks, !config.Portable), vector: !config.Portable}
}

// search returns what the views of a text hold. The result is valid until the next call.
func (x *explorer) search(text []byte, offset int) *findings {
	x.written.Text, x.offset = text, offset
	x.found.places, x.found.tooDeep, x.names = x.found.places[:0], x.found.tooDeep[:0], x.names[:0]
	x.exploreNewText(0, &x.written, 0, maxViews)
	x.found.newlines = x.steps[0].newlines
	return &x.found
}

func (x *explorer) stepAt(depth int) *step {
	if x.steps[depth] == nil {
		x.steps[depth] = &step{runs: decode.EveryRun(x.vector)}
	}
	return x.steps[depth]
}

func (x *explorer) exploreNewText(depth int, view *decode.View, via record.Via, share int32) {
	s := x.stepAt(depth)
	s.view, s.via, s.isNewText, s.share, s.changes = view, via, true, share, s.changes[:0]
	x.explore(depth)
}

// explore searches the view at a depth, and then those below it.
func (x *explorer) explore(depth int) {
	s := x.steps[depth]
	s.viewCopy = nil
	x.survey(&s.survey, s.view.Text)
	s.clusters = s.clusters[:0]
	if len(s.escapes) > 0 || len(s.anchors) > 0 {
		s.findClusters(x.links)
	}
	for _, m := range x.matcher.matchesAt(s.view.Text, s.newAnchors()) {
		x.addPlace(depth, m, s.view.Text[m.start:m.end])
	}
	x.exploreEscapes(depth)
	s.runs.Read(s.view, s.signs, func(run *decode.View, readings int) { x.exploreRun(depth, run, readings) })
}

// newAnchors leaves out those that are in no cluster, whose matches the parent had too.
func (s *step) newAnchors() []anchor {
	if s.isNewText {
		return s.anchors
	}
	clusters := s.clusters
	return slices.DeleteFunc(s.anchors, func(a anchor) bool {
		for len(clusters) > 0 && clusters[0].end < int(a.at) {
			clusters = clusters[1:]
		}
		return len(clusters) == 0 || int(a.at) < clusters[0].start-len("/")
	})
}

func (x *explorer) exploreEscapes(depth int) {
	s := x.steps[depth]
	var layers uint32
	for i := range s.clusters {
		c := &s.clusters[i]
		if c.layers != 0 && (depth == MaxDepth || c.share == 0) {
			x.noteTooDeep(s.view, c.start, c.end)
			c.layers = 0
		}
		layers |= c.layers
		if len(c.escapes) > 1 && s.hasMixedOdds(c) {
			x.searchLikeliest(depth, c)
		}
	}
	for ; layers != 0; layers &= layers - 1 {
		layer, next := uint8(bits.TrailingZeros32(layers)), x.stepAt(depth+1)
		s.decodeInto(next, layer)
		next.view, next.via, next.isNewText, next.share, next.layer = &next.decoded, s.via, false, 0, layer
		x.explore(depth + 1)
	}
}

func (x *explorer) exploreRun(depth int, run *decode.View, readings int) {
	s := x.steps[depth]
	share := s.share
	if !s.isNewText {
		start, end := s.view.Index(run.Start(0)), s.view.Index(run.End(len(run.Text)))
		next := sort.Search(len(s.changes), func(i int) bool { return int(s.changes[i].end) >= start })
		if isOld := next == len(s.changes) || int(s.changes[next].start) > end; isOld {
			return
		}
		share = s.changes[next].share
	}
	share /= int32(readings)
	if depth == MaxDepth || share == 0 {
		x.noteTooDeep(run, 0, len(run.Text))
		return
	}
	x.exploreNewText(depth+1, run, s.via|run.OwnVia(), share)
}

// noteTooDeep takes such text in a view.
func (x *explorer) noteTooDeep(view *decode.View, start, end int) {
	x.found.tooDeep = append(x.found.tooDeep, span{x.offset + view.Start(start), x.offset + view.End(end)})
}

// hasMixedOdds reports whether the table may undo some escapes of a layer in a cluster and not
// others, as in host=20minutes=2Efr. That reading is no view, but the gate must see all that the table does.
func (s *step) hasMixedOdds(c *cluster) bool {
	var seen, repeated, undone, left uint32
	for _, e := range c.escapes {
		repeated |= seen & (1 << e.layer)
		seen |= 1 << e.layer
	}
	for i := 0; i < len(c.escapes) && repeated&c.layers != 0 && undone&left&repeated == 0; i++ {
		e := &c.escapes[i]
		odds := s.oddsOf(s.view.Text, e)
		if odds != decode.Unlikely && odds != decode.Unreadable {
			undone |= 1 << e.layer
		}
		if odds != decode.Likely && odds != decode.Dividing {
			left |= 1 << e.layer
		}
	}
	return undone&left&repeated != 0
}

// searchLikeliest searches the table's reading of a cluster.
func (x *explorer) searchLikeliest(depth int, c *cluster) {
	s := x.steps[depth]
	start, end := s.withinLine(c, max(c.start-mostMargin, 0), min(c.end+mostMargin, len(s.view.Text)))
	text := x.reader.Read(s.view.Text[start:end], max(c.start-start-len("://"), 0), min(c.end+len("://"), end)-start)
	for _, m := range x.matcher.everyMatch(text.Bytes) {
		name := text.Bytes[m.start:m.end]
		via := text.Via(m.start, m.end)
		m.start, m.end = start+text.Start(m.start), start+text.End(m.end)
		if c.start <= m.start && m.end <= c.end {
			x.addPlace(depth, m, name).preferAsLikeliest(via)
		}
	}
}

// addPlace takes a match in the view at a depth, and its name.
func (x *explorer) addPlace(depth int, m match, name []byte) *place {
	s := x.steps[depth]
	if m.kind == record.IP && bytes.IndexByte(name, ':') >= 0 {
		name = slices.Concat([]byte("["), name, []byte("]"))
	}
	x.names = append(x.names, name...)
	p := place{
		start: x.offset + s.view.Start(m.start), end: x.offset + s.view.End(m.end), host: x.names[len(x.names)-len(name):], kind: m.kind, origin: m.origin,
		via: s.via | s.view.Via(m.start, m.end), depth: depth, isCut: s.cutsEscape(m),
	}
	if p.via == 0 && depth > 0 { // only what is beside it was encoded
		p.via = s.view.Via(max(m.start-1, 0), min(m.end+1, len(s.view.Text)))
	}
	if p.via&record.Encoded != 0 {
		p.run = s.runAround(m, x.offset)
	}
	x.found.places = append(x.found.places, p)
	return &x.found.places[len(x.found.places)-1]
}

// cutsEscape reports whether a match starts within a likely escape, or after one that stands for more of its name.
func (s *step) cutsEscape(m match) bool {
	past := sort.Search(len(s.escapes), func(i int) bool { return int(s.escapes[i].start) >= m.start })
	for i := past - 1; i >= max(past-2, 0); i-- { // two layers may open at one byte
		e := &s.escapes[i]
		edits := s.editsOf(e)
		last := edits[len(edits)-1]
		isJoined := last.Size() == 0 || mayBeInName(last.Last())
		isAfterDots := int(e.end) < m.start && m.start-int(e.end) <= len(".") && mayBeInName(s.view.Text[e.end])
		if (int(e.end) > m.start || (int(e.end) == m.start || isAfterDots) && isJoined) && s.oddsOf(s.view.Text, e) != decode.Unlikely {
			return true
		}
	}
	return false
}

func mayBeInName(c byte) bool { return c >= utf8.RuneSelf || byteKinds[c] != outside }
