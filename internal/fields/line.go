package fields

import (
	"bytes"
	"slices"
)

// A line of a log says itself how it is written. It is read in three steps: its envelopes are taken off,
// the message within is read as JSON, by a template or as key=value pairs, and its fields get their common names.

// An envelope is what the last template that matched has beside its fields.
type envelope struct{ time, message Span }

// mostEnvelopes is more than any line has around its message.
const mostEnvelopes = 4

// parseLine reads the body of the record in hand.
func (r *Reader) parseLine() Kind {
	line := r.Body
	kind := r.parseMessage(0)
	r.message, r.Body = r.Body, line
	if kind == Data && r.hasUnread && !r.isInJSON && r.lacksWanted() {
		return Broken
	}
	return kind
}

// lacksWanted reports whether the record in hand lacks a field that decides what is scanned, or has none that was named.
func (r *Reader) lacksWanted() bool {
	return r.lacksNeeded() || r.query.named != 0 && r.query.withCommonNames(r.Has)&r.query.named == 0
}

func (r *Reader) lacksNeeded() bool {
	q, has := r.query, r.query.withCommonNames(r.Has)
	scanned := q.scanned & q.named
	return scanned != 0 && has&scanned == 0 || q.Tested()&q.named&^has != 0
}

// parseMessage reads the body, which lies within some envelopes. It leaves the body at the innermost message.
func (r *Reader) parseMessage(depth int) Kind {
	first := byteAt(r.text[:r.Body.End], skipSpace(r.text[:r.Body.End], r.Body.Start))
	outerValues, outerHas := len(r.Values), r.Has
	r.Has = 0
	kind := Data
	switch p := r.matchAny(depth); {
	case p != nil && p.isEnvelope:
		r.parseWithin(r.envelope, depth)
	case p != nil:
	case first == '{':
		kind = r.parseJSON(depth == 0 && r.query.numbered == 0)
	case r.parseEvent():
	case r.layout.hasPairs || depth > 0:
		kind = r.parsePairs()
	default:
		kind = Broken
	}
	if kind != Data {
		r.Values, r.Has = r.Values[:outerValues], 0
	}
	if outerValues > 0 {
		r.overrule(outerValues)
	}
	r.Has |= outerHas
	return kind
}

// matchAny returns the plan that the body fits, or nil. The one that fits the text's first line is tried first.
func (r *Reader) matchAny(depth int) *plan {
	if depth < len(r.layout.usual) {
		usual := r.layout.usual[depth]
		if !usual.isEnvelope && r.walk(usual) {
			return usual
		}
		// An envelope may fit lines that another format reads better.
		if (!usual.isEnvelope || usual.holdsAnyLine()) && r.match(usual) {
			return usual
		}
	}
	isJSON := byteAt(r.text, r.Body.Start) == '{'
	for _, p := range r.query.plans {
		if (!isJSON || !p.isPadded) && (!p.isEnvelope || depth < mostEnvelopes) && r.match(p) {
			return p
		}
	}
	return nil
}

func (t *Template) holdsAnyLine() bool { return t.name == "CRI" }

// parseWithin reads an envelope's message.
func (r *Reader) parseWithin(e envelope, depth int) {
	if e.time.Start < e.time.End {
		r.envelopeTimes = append(r.envelopeTimes, e.time)
	}
	r.Body = bodyOf(r.text, e.message)
	if r.parseMessage(depth+1) != Data {
		r.hasUnread = true
	}
}

// overrule takes the fields that a message has from the first values, which are its envelope's.
func (r *Reader) overrule(outerValues int) {
	inner := r.query.withCommonNames(r.Has)
	for i := range r.Values[:outerValues] {
		r.Values[i].Slots &^= inner
	}
}

// messageKeys are those under which Docker and journald put a line in their JSON. Other programs call it "message".
const messageKeys = "log MESSAGE message"

// unwrapJSON reads the line within the record in hand, if that is JSON around one.
func (r *Reader) unwrapJSON() {
	q := r.query
	first := slices.IndexFunc(r.Values, func(v Value) bool { return v.Slots&q.message != 0 })
	if first < 0 || r.isInner {
		return
	}
	message := r.joinBytes(first)
	key := bytes.TrimRight(r.text[r.Body.Start:message.Start], "\"[: \t")
	isEnvelope := bytes.HasSuffix(key, []byte(`"log`)) || bytes.HasSuffix(key, []byte(`"MESSAGE`))
	isWanted := q.named&^q.withCommonNames(r.Has) != 0 || isEnvelope && q.times.all != 0
	if message.Shape != Text || !isWanted {
		return
	}
	inner := r.readInner(&message)
	r.isInJSON, r.hasUnread = true, isEnvelope && (inner.Kind != Data || inner.hasUnread)
	r.mayBeShifted = inner.mayBeShifted
	if q.times.all != 0 && isEnvelope {
		r.innerTime = inner.sureStamp()
	}
	inner.Has &= q.named
	if !isEnvelope {
		inner.Has &^= q.withCommonNames(r.Has)
	}
	for i := range r.Values {
		r.Values[i].Slots &^= inner.Has &^ q.times.all
	}
	r.Has |= inner.Has
	for _, v := range inner.Values {
		v.Span, v.outer = Span{int(r.origins[v.Start]), int(r.origins[v.End])}, message.escapes
		v.Slots &= inner.Has&^q.times.all | inner.Has&^r.slotsWithValues()
		r.Values = append(r.Values, v)
	}
	r.sortValues()
}

func (r *Reader) slotsWithValues() (slots Slots) {
	for i := range r.Values {
		slots |= r.Values[i].Slots
	}
	return slots
}

// joinBytes makes one value of the numbers from a value on, which is how journald writes a line that has control characters.
func (r *Reader) joinBytes(first int) Value {
	v := &r.Values[first]
	isInArray := bytes.HasSuffix(bytes.TrimRight(r.text[r.Body.Start:v.Start], " \t\r\n"), []byte("["))
	if v.Shape != Literal || !isInArray {
		return *v
	}
	end := first + 1
	for end < len(r.Values) && r.Values[end].Slots == v.Slots && r.Values[end].Shape == Literal {
		end++
	}
	v.End, v.Shape, v.escapes = r.Values[end-1].End, Text, byteValues
	r.Values = slices.Delete(r.Values, first+1, end)
	return r.Values[first]
}

// readInner returns a Reader whose record is a value's text. r.origins maps that back.
func (r *Reader) readInner(v *Value) *Reader {
	if r.inner == nil {
		r.inner = NewReader(r.query)
		r.inner.isInner = true
	}
	inner := r.inner
	r.innerText, r.origins = v.Unescape(r.innerText[:0], r.origins[:0], r.text)
	line := Span{End: len(r.innerText)}
	inner.Reset(r.innerText, line, 0, innerLayout)
	inner.parse(line)
	if inner.Kind != Data {
		inner.Values, inner.Has = inner.Values[:0], 0
	}
	inner.giveCommonNames()
	return inner
}

var innerLayout = &Layout{format: logLines, lineEnd: '\n', hasPairs: true}
