package fields

import (
	"bytes"
	"slices"
)

// The records of a log repeat a few sequences of keys, so a Reader learns those as shapes.
// A shape is the text of a record that parsed, with a hole for each string, number and word:
//
//	{"ts":▁,"dns":{"rrname":"▁"}}
//
// A record that fits one is JSON too, and has its values in the same holes. Comparing the text
// between the holes is several times as fast as parsing it. Any other record goes to the parser.

// shapes are a tree of steps, so those that start alike are compared once.
type shapes struct {
	steps []step // from firstStep on
	// holes are those of the record that the parser is reading.
	holes  []hole
	format format
	follow followFunc
	filled [mostHoles]filledHole
}

// A hole is a value that is no object or array. A string's is within its quotes.
type hole struct {
	Span
	slots Slots
	kind  holeKind
}

// These bound the memory and the time that records which are all different can cost.
const (
	mostSteps        = 2048
	mostAlternatives = 12
	mostHoles        = 256
	longestShaped    = 16 << 10
)

// follow looks for a shape that fits the start of text[start:limit].
func (r *Reader) follow(start, limit int) (last, count, end int) {
	t := &r.shapes
	size := min(limit-start, len(r.withContext)-followMargin-start, longestShaped)
	if size <= 0 || len(t.steps) <= firstStep {
		return noStep, 0, 0
	}
	last, count, end = t.follow(t.steps, r.withContext[start:], size, &t.filled)
	return last, count, start + end
}

// matchShape reads the record in hand if it fits a shape.
func (r *Reader) matchShape() bool {
	last, count, end := r.follow(r.Body.Start, r.Body.End)
	if last == noStep || end != r.Body.End {
		return false
	}
	r.takeHoles(last, count)
	return true
}

// matchNextLine moves to the next line if it fits a shape, which saves the search for its end.
func (r *Reader) matchNextLine() bool {
	if r.layout.route != nil {
		return r.walkNextLine()
	}
	start := r.End
	last, count, end := r.follow(start, len(r.text))
	lineEnd, isAtLineEnd := r.lineEndAt(end)
	if last == noStep || !isAtLineEnd {
		return false
	}
	r.startRecord(Span{start, lineEnd}, Span{start, end})
	r.takeHoles(last, count)
	r.finishRecord()
	return true
}

func (r *Reader) takeHoles(last, count int) {
	t, start := &r.shapes, r.Body.Start
	r.Has = t.steps[last].slots
	for _, f := range t.filled[:count] {
		s, span := &t.steps[f.step], Span{start + int(f.start), start + int(f.end)}
		r.addHole(hole{span, s.slots, s.kind}, bytes.IndexByte(r.text[span.Start:span.End], '\\') >= 0)
	}
}

// learn adds the shape of a record that has just been parsed.
func (t *shapes) learn(text []byte, body Span, values []Value, has Slots) {
	isObject := func(v Value) bool { return v.Shape == Object }
	isTooLarge := len(t.holes) >= mostHoles || body.End-body.Start > longestShaped
	if isTooLarge || t.isFull() || slices.ContainsFunc(values, isObject) {
		return
	}
	if t.steps == nil {
		t.steps = make([]step, firstStep, mostSteps) // it never moves, so pointers into it last
	}
	first := int32(noStep)
	if len(t.steps) > firstStep {
		first = firstStep
	}
	link, from := &first, body.Start
	end := hole{Span{body.End, body.End}, has, endOfRecord}
	for _, h := range append(t.holes, end) {
		for ; h.Start-from > stepSize && link != nil; from += stepSize {
			link = t.linkAfter(link, text[from:from+stepSize], hole{kind: noHole})
		}
		if link != nil {
			link = t.linkAfter(link, text[from:h.Start], h)
		}
		from = h.End
	}
}

// linkAfter finds a hole's step among the alternatives that start at link, or adds it. It
// returns the link to the steps after that one, or nil if there is no room.
func (t *shapes) linkAfter(link *int32, before []byte, h hole) *int32 {
	for alternatives := 0; *link != noStep; alternatives++ {
		s := &t.steps[*link]
		if s.kind == h.kind && bytes.Equal(s.text[:s.size], before) {
			return &s.next
		}
		if alternatives == mostAlternatives {
			return nil
		}
		link = &s.other
	}
	if t.isFull() {
		return nil
	}
	s := step{size: uint32(len(before)), slots: h.slots, kind: h.kind}
	copy(s.text[:], before)
	*link = int32(len(t.steps))
	t.steps = append(t.steps, s)
	return &t.steps[*link].next
}

func (t *shapes) isFull() bool { return len(t.steps) == mostSteps }

// prepareFor makes room for the shapes of a chunk. Those of a document may span lines, so they suit no other format.
func (t *shapes) prepareFor(f format) {
	if t.isFull() || f != t.format {
		t.steps = t.steps[:min(len(t.steps), firstStep)]
	}
	t.format = f
}
