package fields

import "slices"

// A route is the way through a plan that a text's first line took. Nearly every line of a log takes the same one,
// and a vector kernel walks it several times as fast as the plan is matched. A line that leaves it goes to the plan.
//
// It is part of the Layout, so what it reads does not depend on the worker or the chunk.
type route struct {
	legs  []leg
	stops []stop
}

// A stop is a field that is wanted, or whose end the kernel cannot tell alone.
type stop struct {
	step *planStep
	leg  int
	// inText is where a stamp is in the leg's text. Any other field is the leg's run.
	inText         Span
	isConfirmed    bool // by the plan
	mayHaveEscapes bool
}

// A passage is a field of a line, or a text of the template.
type passage struct {
	step *planStep
	Span
}

// newRoute returns the one that a line takes through a plan, or nil if the kernel could not walk it.
func newRoute(p *plan, line []byte) *route {
	passages, fits := p.trace(0, line, 0)
	if !fits || p.isEnvelope {
		return nil
	}
	t := &route{legs: []leg{newLeg()}}
	for _, passed := range passages {
		s, text := passed.step, line[passed.Start:passed.End]
		isStamp := s.class == stampClass || s.class == valueClass && s.isTime && p.stamps.Length(text) == len(text)
		switch {
		case s.orAt != 0, s.class == moreClass && len(text) > 0 && p.skipsWanted(passages):
			return nil
		case s.class == literalClass:
			t.addText(s.text, p.isPadded)
		case (s.class == choiceClass || s.class == lettersClass) && s.slots == 0: // such as a level, which seldom changes
			t.addText(string(text), false)
		case isStamp && len(text) <= legSize:
			t.addStamp(s, text)
		case s.class != moreClass || len(text) > 0:
			t.addRun(s)
		}
	}
	var runs [mostLegs]run
	if len(t.legs) > mostLegs || walkLegs(t.legs, line, len(line), &runs) != len(line) {
		return nil
	}
	return t
}

// trace is Reader.matchFrom, and returns all that the line has passed.
func (p *plan) trace(first int, line []byte, at int) (passages []passage, fits bool) {
	for i := first; i < len(p.steps) && at >= 0; i++ {
		s, start := &p.steps[i], at
		switch s.class {
		case optionalClass:
			if rest, fits := p.trace(i+1, line, at); fits {
				return append(passages, rest...), true
			}
			i = s.groupEnd - 1
			continue
		case literalClass:
			at = textEnd(line, at, s.text, p.isPadded)
		default:
			at = p.fieldEnd(s, line, at)
		}
		passages = append(passages, passage{s, Span{start, at}})
	}
	return passages, at == len(line)
}

func (p *plan) skipsWanted(passages []passage) bool {
	skipped := p.has
	for _, passed := range passages {
		skipped &^= passed.step.slots
	}
	return skipped != 0
}

// legWithRoom returns the last leg, or a new one if that cannot take more text.
func (t *route) legWithRoom(size int) *leg {
	if last := &t.legs[len(t.legs)-1]; int(last.size)+size > legSize {
		t.legs = append(t.legs, newLeg())
	}
	return &t.legs[len(t.legs)-1]
}

func (t *route) addText(text string, isPadded bool) {
	for i := range len(text) {
		l := t.legWithRoom(1)
		l.add(text[i], true)
		l.padding = noPadding
		if isPadded && text[i] == ' ' {
			l.padding = ' '
		}
	}
}

// addStamp takes a stamp for a text of which only the punctuation counts.
func (t *route) addStamp(s *planStep, stamp []byte) {
	l := t.legWithRoom(len(stamp))
	start := int(l.size)
	for _, c := range stamp {
		l.add(c, c == ':' || c == '/' || c == '.')
	}
	l.padding = noPadding
	if s.slots != 0 {
		t.stops = append(t.stops, stop{step: s, leg: len(t.legs) - 1, inText: Span{start, int(l.size)}})
	}
}

func (t *route) addRun(s *planStep) {
	l := &t.legs[len(t.legs)-1]
	for c := range byte(firstHighByte) {
		if c != '\n' && c != '\r' && s.isSurelyWithin(c) {
			l.members[c&15] |= 1 << (c >> 4)
		}
	}
	if s.members != nil {
		l.leastRun = 1
	}
	isConfirmed, mayHaveEscapes := s.class == choiceClass || s.class == moreClass, s.class == valueClass || s.escapes != 0
	if s.slots != 0 || isConfirmed {
		t.stops = append(t.stops, stop{step: s, leg: len(t.legs) - 1, isConfirmed: isConfirmed, mayHaveEscapes: mayHaveEscapes})
	}
	t.legs = append(t.legs, newLeg())
}

// isSurelyWithin reports whether a byte belongs to a field whatever is around it.
func (s *planStep) isSurelyWithin(c byte) bool {
	startsNext := s.next != "" && c == s.next[0]
	switch s.class {
	case quotedClass:
		return c != '"' && c != '\\'
	case textClass:
		return !startsNext
	case valueClass:
		isLast := s.next == ""
		return !startsNext && (c != ',' || s.next != " ") && (c != ' ' || !isLast)
	case moreClass:
		return true
	case dnsNameClass:
		return s.members[c] && c != '\\'
	case nameClass:
		mayTakePort := slices.Contains([]string{":", "]"}, s.next)
		return s.members[c] && (c != ':' || !mayTakePort)
	}
	return s.members == nil && c != ' ' || s.members != nil && s.members[c]
}

// walk reads the body of the record in hand if it takes the layout's route.
func (r *Reader) walk(p *plan) bool {
	return r.layout.route != nil && r.endOfRoute(r.Body.Start, r.Body.End) == r.Body.End && r.takeStops(p)
}

// walkNextLine moves to the next line if it takes the route, which saves the search for its end.
func (r *Reader) walkNextLine() bool {
	before, start := r.Span, r.End
	end := r.endOfRoute(start, len(r.text))
	lineEnd, isAtLineEnd := r.lineEndAt(end)
	if end == misfit || !isAtLineEnd {
		return false
	}
	r.startRecord(Span{start, lineEnd}, Span{start, end})
	if !r.takeStops(r.layout.usual[0]) {
		r.Span = before
		return false
	}
	r.finishRecord()
	return true
}

// endOfRoute returns where the route from text[start] on ends, or misfit.
func (r *Reader) endOfRoute(start, limit int) int {
	text, walk := r.withContext[start:], r.walkLegs
	if limit+walkMargin > len(r.withContext) {
		if lineEnd := indexOrEnd(r.text[:limit], start, '\n'); lineEnd+walkMargin > len(r.withContext) {
			walk = walkLegs
		} else {
			limit = lineEnd
		}
	}
	size := walk(r.layout.route.legs, text, limit-start, &r.runs)
	if size == misfit {
		return misfit
	}
	return start + size
}

// takeStops gives the record in hand the fields of the route that it took. It reports false if the plan would not end one there.
func (r *Reader) takeStops(p *plan) bool {
	t, values := r.layout.route, len(r.Values)
	for i := range t.stops {
		stop := &t.stops[i]
		field := t.spanOf(stop, &r.runs, r.Body.Start)
		switch {
		case stop.isConfirmed && p.fieldEnd(stop.step, r.text[:r.Body.End], field.Start) != field.End:
			r.Values = r.Values[:values]
			return false
		case stop.mayHaveEscapes:
			r.takeField(stop.step, field)
		case stop.step.slots != 0 && !isNoValue(r.text[field.Start:field.End]):
			r.Values = append(r.Values, Value{})
			v := &r.Values[len(r.Values)-1]
			v.Span, v.Slots = field, stop.step.slots
		}
	}
	r.Has |= p.has
	r.matched = append(r.matched, p)
	return true
}

func (t *route) spanOf(s *stop, runs *[mostLegs]run, lineStart int) Span {
	if s.inText.End == 0 {
		return Span{lineStart + int(runs[s.leg].start), lineStart + int(runs[s.leg].end)}
	}
	textStart := lineStart
	if s.leg > 0 {
		textStart += int(runs[s.leg-1].end)
	}
	return Span{textStart + s.inText.Start, textStart + s.inText.End}
}
