package gate

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// A place is where a view's match was written.
type place struct {
	start, end int
	host       []byte
	kind       record.Kind
	origin     host.Origin
	via        record.Via
	// Several views may have a match at one place. These say which is the best.
	isCut bool // its host may be a piece, or have a piece of an escape
	depth int

	run *decodedRun // nil unless it is in an encoded run
}

// A decodedRun outlives the view that a match was found in.
type decodedRun struct {
	view       *decode.View
	offset     int // of the text as written in its window
	start, end int // of the match in the view
}

// runAround copies the view, once for all of its matches.
func (s *step) runAround(m match, offset int) *decodedRun {
	if s.viewCopy == nil {
		s.viewCopy = s.view.Clone()
	}
	return &decodedRun{view: s.viewCopy, offset: offset, start: m.start, end: m.end}
}

func (p *place) preferAsLikeliest(via record.Via) {
	p.via |= via
	p.isCut = false
}

// rank puts the matches in runs last, and of those the widest first: another layer may have cut a run short.
func (p *place) rank() int {
	if p.run == nil {
		return 0
	}
	return math.MaxInt32 - len(p.host)
}

// runSize tells the fuller of two readings of a run.
func (p *place) runSize() int {
	if p.run == nil {
		return 0
	}
	return len(p.run.view.Text)
}

func (p *place) overlaps(start, end int) bool { return p.start < end && start < p.end }

// compareAsRow puts the better of two matches at one place first.
func compareAsRow(a, b place) int {
	if a.isCut != b.isCut {
		if a.isCut {
			return 1
		}
		return -1
	}
	return cmp.Or(a.rank()-b.rank(), a.depth-b.depth, a.start-b.start, b.end-a.end, bytes.Compare(a.host, b.host), int(a.via)-int(b.via), b.runSize()-a.runSize())
}

// bestOf keeps one of the matches that overlap, and sorts them by their ends.
func bestOf(places []place) []place {
	slices.SortStableFunc(places, func(a, b place) int { return a.start - b.start })
	kept := places[:0]
	for rest := places; len(rest) > 0; {
		size, end := 1, rest[0].end
		for ; size < len(rest) && rest[size].start < end; size++ {
			end = max(end, rest[size].end)
		}
		slices.SortStableFunc(rest[:size], compareAsRow)
		first := len(kept)
		for _, p := range rest[:size] {
			if !slices.ContainsFunc(kept[first:], func(other place) bool { return other.overlaps(p.start, p.end) }) {
				kept = append(kept, p)
			}
		}
		slices.SortFunc(kept[first:], func(a, b place) int { return a.end - b.end })
		rest = rest[size:]
	}
	return kept
}

// A placer turns places into hits. Where the lexer has a candidate at a place, the hit is that.
type placer struct {
	matcher    *Matcher
	candidates candidates
	ofRuns     candidates
	ofTable    *candidates // nil unless another lexer scans the same text
	hits       []lex.Hit
	hosts      []byte
}

func newPlacer(config lex.Config, table *lex.Config, matcher *Matcher) placer {
	config.Modes |= Modes
	p := placer{matcher: matcher, candidates: candidates{config: config}, ofRuns: candidates{config: config}}
	p.ofRuns.config.Delimiter = 0
	if table != nil {
		p.ofTable = &candidates{config: *table}
	}
	return p
}

func (p *placer) reset() { p.hosts = p.hosts[:0] }

// hitsOf returns those of the places that end in a stretch's share. They are valid until the next call, and have no Line yet.
func (p *placer) hitsOf(w *lex.Window, stretch lex.Stretch, places []place) []lex.Hit {
	p.hits = p.hits[:0]
	block, blockEnd := w.BlockAt(stretch.From)
	// Only places of one block compete. So each block keeps one of its own, whatever another block sees.
	places = bestOf(slices.DeleteFunc(places, func(at place) bool { return at.end <= block || at.end > blockEnd }))
	p.candidates.forget()
	p.ofRuns.forget()
	if p.ofTable != nil {
		p.ofTable.forget()
	}
	for i := range places {
		h, ok := p.hitOf(w, block-lex.MaxMatch, places[i:])
		h.Anchor = int32(places[i].end - 1)
		if ok && stretch.From <= int(h.Anchor) && int(h.Anchor) < stretch.To {
			p.hosts = append(p.hosts, h.Host...)
			h.Host = p.hosts[len(p.hosts)-len(h.Host):]
			p.hits = append(p.hits, h)
		}
	}
	return p.hits
}

// hitOf returns the hit of the first place, unless the table's lexer has it. No candidate is looked for before limit.
func (p *placer) hitOf(w *lex.Window, limit int, places []place) (h lex.Hit, ok bool) {
	at := &places[0]
	if at.run != nil {
		return p.hitInRun(at), true
	}
	if p.ofTable != nil {
		if h, isFound := p.ofTable.take(w, limit, places); isFound && p.isDenied(&h, at) {
			return h, false
		}
	}
	h, isFound := p.candidates.take(w, limit, places)
	return p.settle(h, isFound, at), true
}

// isDenied judges the candidate at a place.
func (p *placer) isDenied(h *lex.Hit, at *place) bool {
	if isSameName := h.Kind != record.IP && bytes.Equal(h.Host, at.host) && bytes.IndexByte(h.Host, '.') > 0; isSameName && h.ReadsAsWritten() {
		return true
	}
	isDenied, _ := p.matcher.DeniesHit(h)
	return isDenied
}

func (p *placer) hitInRun(at *place) lex.Hit {
	run := at.run
	inRun := *at
	inRun.start, inRun.end = run.start, run.end
	if run.view != p.ofRuns.run {
		p.ofRuns.forget()
		p.ofRuns.run = run.view
	}
	h, isFound := p.ofRuns.take(&lex.Window{Text: run.view.Text}, run.start-lex.MaxMatch, []place{inRun})
	h = lex.Lift(p.settle(h, isFound, &inRun), run.view, run.view.Text)
	h.Via |= at.via
	h.Move(run.offset)
	return h
}

// settle returns the hit of a place, given the candidate that may have been found there.
func (p *placer) settle(h lex.Hit, isFound bool, at *place) lex.Hit {
	switch {
	case isFound && p.isDenied(&h, at):
		return h
	case isFound && (h.Kind.IsURL() || h.Kind == record.Email): // whose host is not known, or is read in another way
		h.Via |= at.via
	default:
		h = lex.Hit{Kind: at.kind, Via: at.via, End: int32(at.end)}
		h.SpanBareHost(at.start, at.end)
	}
	h.Host, h.Origin = at.host, at.origin
	if h.ContextReason.Status() != record.Rejected {
		h.ContextReason = record.AmbiguousName
	}
	return h
}

// candidates are the lexer's hits around some places.
type candidates struct {
	config lex.Config
	lexer  *lex.Lexer   // nil until there is a place
	run    *decode.View // that they are in, if any
	to     int          // how far the text was scanned
	hits   []lex.Hit    // those that no place has passed
}

func (c *candidates) forget() { c.to, c.hits, c.run = 0, c.hits[:0], nil }

// take returns the candidate whose host is at the first place, with its End. Each is given only once.
func (c *candidates) take(w *lex.Window, limit int, places []place) (h lex.Hit, ok bool) {
	at := &places[0]
	if at.end > c.to {
		c.scan(w, limit, places)
	}
	for len(c.hits) > 0 && int(c.hits[0].HostEnd) <= at.start {
		c.hits = c.hits[1:]
	}
	for i := range c.hits {
		if h = c.hits[i]; int(h.Start) >= at.end {
			break
		}
		if at.overlaps(int(h.HostStart), int(h.HostEnd)) && h.Decoded == nil && !startsInEarlierWord(w.Text, &h) {
			c.hits[i].HostStart = h.HostEnd
			h.End = int32(c.lexer.End(&h))
			return h, true
		}
	}
	return lex.Hit{}, false
}

// scan takes in the word of the first place, and those of the places that follow closely.
func (c *candidates) scan(w *lex.Window, limit int, places []place) {
	const joinDistance = 256 // which costs less to scan than to skip
	from := max(reading.WordStart(w.Text, reading.OutsideMarkup(w.Text, places[0].start), max(limit, 0)), c.to)
	c.to = places[0].end
	for _, next := range places[1:] {
		if next.start > c.to+joinDistance {
			break
		}
		c.to = next.end
	}
	if c.lexer == nil {
		c.lexer = lex.New(c.config)
	}
	for i := range c.hits { // a host may go on past a place, and the lexer is about to free it
		c.hits[i].Host = bytes.Clone(c.hits[i].Host)
	}
	c.lexer.Scan(lex.Window{Text: w.Text, From: from, To: c.to, Offset: w.Offset}, func(hits []lex.Hit) { c.hits = append(c.hits, hits...) })
}

// startsInEarlierWord reports whether a URL has a template with a break in it. Whether a scan has come by its start is chance.
func startsInEarlierWord(text []byte, h *lex.Hit) bool {
	return h.Kind == record.URL && reading.WordEnd(text, int(h.Start), int(h.HostEnd)) < int(h.HostEnd)
}
