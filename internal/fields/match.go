package fields

import (
	"bytes"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/stamp"
)

// A plan is a Template with the slots that a query has for its fields. Only those become values.
type plan struct {
	*Template
	steps  []planStep
	stamps stamp.Parser // finds where one ends
	has    Slots
}

type planStep struct {
	piece
	slots      Slots
	groupSlots Slots // of the fields in an optional group
	// An envelope's time and message are kept apart, since the message has fields of its own.
	isTime, isMessage bool
	escapes           escapes
}

func newPlan(t *Template, q *Query) *plan {
	p := &plan{Template: t, stamps: stamp.Parser{ReadsSlashes: t.name == windowsDNS}}
	for _, piece := range t.pieces {
		s := planStep{piece: piece}
		if piece.isField() && t.canBeAskedFor(&piece) {
			s.slots = q.slotsOfColumn(piece.text)
			s.isTime = s.slots&q.times.all != 0 || strings.HasPrefix(piece.text, "time")
			s.isMessage = t.isEnvelope && piece.text == "message"
		}
		if t.isEnvelope {
			s.slots &^= q.times.all &^ q.named
		}
		if piece.class == dnsNameClass && t.name == windowsDNS {
			s.escapes = labelLengths
		}
		p.has |= s.slots
		p.steps = append(p.steps, s)
	}
	for i := range p.steps {
		for j := i; j < p.steps[i].groupEnd; j++ {
			p.steps[i].groupSlots |= p.steps[j].slots
		}
	}
	return p
}

// match reads the body of the record in hand by a plan, and reports whether it fits.
func (r *Reader) match(p *plan) bool {
	line := r.text[:r.Body.End]
	for len(line) > r.Body.Start && line[len(line)-1] == ' ' && p.isPadded && !p.isEnvelope {
		line = line[:len(line)-1]
	}
	r.envelope = envelope{message: Span{len(line), len(line)}}
	if !r.matchFrom(p, 0, line, r.Body.Start, 0) {
		return false
	}
	r.Has |= p.has
	r.matched = append(r.matched, p)
	return true
}

// matchFrom matches the steps from one on with line[at:]. If they do not fit, it leaves no values.
// skipped holds the fields of the optional groups that were left out before.
func (r *Reader) matchFrom(p *plan, first int, line []byte, at int, skipped Slots) bool {
	values, envelope, hasMore := len(r.Values), r.envelope, false
	for i := first; i < len(p.steps) && at >= 0; i++ {
		switch s := &p.steps[i]; s.class {
		case literalClass:
			at = textEnd(line, at, s.text, p.isPadded)
		case optionalClass:
			if r.matchFrom(p, i+1, line, at, skipped) {
				return true
			}
			skipped |= s.groupSlots
			i = s.groupEnd - 1
		default:
			start := at
			at = p.fieldEnd(s, line, at)
			hasMore = s.class == moreClass && at > start
			if at >= 0 && (s.slots != 0 || p.isEnvelope) {
				r.takeField(s, Span{start, at})
			}
		}
	}
	if at == len(line) {
		r.mayBeShifted = r.mayBeShifted || hasMore && skipped != 0 // they may be among the further ones
		return true
	}
	r.Values, r.envelope = r.Values[:values], envelope
	return false
}

func (r *Reader) takeField(s *planStep, field Span) {
	switch {
	case s.isMessage:
		r.envelope.message = field
	case s.isTime:
		r.envelope.time = field
	}
	switch {
	case s.slots == 0 || isNoValue(r.text[field.Start:field.End]):
	case s.class == quotedClass || s.class == valueClass:
		r.Values = append(r.Values, escapedValue(r.text, field, s.slots))
	default:
		r.Values = append(r.Values, Value{Span: field, Slots: s.slots, escapes: s.escapes})
	}
}

const misfit = -1

// textEnd returns the index after a template's text at line[at], or misfit.
func textEnd(line []byte, at int, text string, isPadded bool) int {
	for i := range len(text) {
		if at >= len(line) || line[at] != text[i] {
			return misfit
		}
		at++
		for isPadded && text[i] == ' ' && at < len(line) && line[at] == ' ' {
			at++
		}
	}
	return at
}

// fieldEnd returns the end of the field at line[at], or misfit.
func (p *plan) fieldEnd(s *planStep, line []byte, at int) int {
	switch s.class {
	case textClass:
		return indexOfText(line, at, s.next)
	case valueClass:
		return p.valueEnd(s, line, at)
	case quotedClass:
		if closing := closingQuote(line, at-1); closing >= at {
			return closing
		}
		return misfit
	case stampClass:
		return endIfAny(at, at+p.stamps.Length(line[at:]))
	case zuluClass:
		if end := at + p.stamps.Length(line[at:]); end > at && line[end-1] == 'Z' {
			return end
		}
		return misfit
	case choiceClass:
		word := line[at:indexOrEnd(line, at, ' ')]
		if slices.Contains(s.choices, string(word)) {
			return at + len(word)
		}
		return misfit
	case moreClass:
		return moreEnd(line, at)
	case dataClass:
		return endIfAny(at, structuredDataEnd(line, at))
	}
	return runEnd(s, line, at)
}

func endIfAny(start, end int) int {
	if end == start {
		return misfit
	}
	return end
}

// indexOfText returns where a text comes next, or misfit. An empty one stands for the end of the line.
func indexOfText(line []byte, at int, text string) int {
	if text == "" {
		return len(line)
	}
	for ; ; at++ {
		n := bytes.IndexByte(line[at:], text[0])
		if n < 0 {
			return misfit
		}
		at += n
		if len(line)-at >= len(text) && string(line[at:at+len(text)]) == text {
			return at
		}
	}
}

// valueEnd is fieldEnd for a field of --log-format that has no quotes.
func (p *plan) valueEnd(s *planStep, line []byte, at int) int {
	start := at
	if s.isTime { // it may have spaces
		at += p.stamps.Length(line[at:])
	}
	end := indexOfText(line, at, s.next)
	for s.next == " " && end > at && (line[end-1] == ',' || bytes.HasPrefix(line[end:], []byte(" : "))) { // as nginx lists addresses
		end = indexOfText(line, min(end+len(" : "), len(line)), s.next)
	}
	if s.orAt != 0 && end > start {
		if s.text == "is_args" { // which is the question mark itself
			return start + 1
		}
		return indexOrEnd(line[:end], start, s.orAt)
	}
	return end
}

func runEnd(s *planStep, line []byte, at int) int {
	end := at
	for end < len(line) && s.members[line[end]] {
		end++
	}
	switch {
	case s.class == dnsNameClass && end > at && line[end-1] == '\\' && byteAt(line, end) == ' ': // which is in a label
		return max(runEnd(s, line, end+1), end+1)
	case s.class == nameClass && byteAt(line, end) == ' ' && s.next != "" && (s.next[0] == ':' || s.next == "]"): // it has taken its port
		end = at + max(bytes.LastIndexByte(line[at:end], ':'), 0)
	case s.class == nameClass && end > at && line[end-1] == ':' && byteAt(line, end-2) != ':': // a program's name ends so
		return misfit
	}
	return endIfAny(at, end)
}

// moreEnd takes the rest of a line for further fields, unless its quotes do not match or it holds a second record.
func moreEnd(line []byte, at int) int {
	if at == len(line) {
		return at
	}
	more := line[at:]
	quotes := bytes.Count(more, []byte(`"`)) - bytes.Count(more, []byte(`\"`))
	hasRecord := bytes.Contains(more, []byte(`] "`)) || bytes.Contains(more, []byte(" HIER_")) || bytes.Contains(more, []byte(" IN "))
	if more[0] != ' ' || quotes%2 != 0 || hasRecord {
		return misfit
	}
	return len(line)
}

// structuredDataEnd returns the end of "-", or of RFC 5424's elements in brackets.
func structuredDataEnd(line []byte, at int) int {
	if byteAt(line, at) == '-' {
		return at + 1
	}
	end := at
	for i := at; i < len(line) && byteAt(line, end) == '['; i++ {
		switch line[i] {
		case '"':
			i = closingQuote(line, i)
		case ']':
			end = i + 1
		}
	}
	return end
}
