package fields

import (
	"math/bits"
	"slices"
	"sort"
)

// An object in a JSON array is a record within its record: it has the fields around it, and none of its siblings'.
// So a Reader gives a record with such elements in parts, each of which lies within the same ones.

// An element is such an object. It goes on up to the next one, so that nothing lies between them.
type element struct {
	Span
	parent int // the index of the one around it, or noElement
	// The indexes of its values among all of the record's, and those of its array's.
	values, ofArray Span
	// own are the values that count only within it: its time, its client and the like.
	own []Value
}

const noElement = -1

// elements are those of the record in hand, in the order of their starts.
type elements struct {
	list    []element
	current int // that the parser is in

	all    []Value // of the record
	allHas Slots
	end    int // of the record
}

func (e *elements) reset() {
	e.list = e.list[:0]
	e.current = noElement
}

// open starts one, and returns its index.
func (e *elements) open(start, firstValue int) int {
	e.list = slices.Grow(e.list, 1)[:len(e.list)+1]
	index := len(e.list) - 1
	e.list[index] = element{Span: Span{Start: start}, parent: e.current, values: Span{Start: firstValue}, own: e.list[index].own[:0]}
	e.current = index
	return index
}

func (e *elements) close(index, end, valuesEnd int) {
	closed := &e.list[index]
	closed.End, closed.values.End = end, valuesEnd
	e.current = closed.parent
}

// endArray forgets the elements from one on, unless it matters which of them a value is in.
func (r *Reader) endArray(first, firstValue int) {
	e := &r.elements
	var slots Slots
	for i := range r.Values[firstValue:] {
		slots |= r.Values[firstValue+i].Slots
	}
	hasOwn := slices.ContainsFunc(e.list[first:], func(e element) bool { return len(e.own) > 0 })
	if bits.OnesCount64(uint64(r.query.withCommonNames(slots)&r.query.named)) < 2 && !hasOwn {
		e.list = e.list[:first]
		return
	}
	for i := first; i < len(e.list); i++ {
		if e.list[i].parent == e.current {
			e.list[i].ofArray = Span{firstValue, len(r.Values)}
		}
	}
}

// hasParts reports whether the record in hand is given in parts.
func (r *Reader) hasParts() bool { return len(r.elements.list) > 0 }

// startParts keeps all of a record that has just been read.
func (r *Reader) startParts() {
	e := &r.elements
	e.all, e.allHas, e.end = append(e.all[:0], r.Values...), r.Has, r.End
}

// enterPart makes the record in hand its part from text[start] on.
func (r *Reader) enterPart(start int) {
	e := &r.elements
	next := sort.Search(len(e.list), func(i int) bool { return e.list[i].Start > start })
	innermost := next - 1
	for innermost != noElement && !e.list[innermost].Holds(start) {
		innermost = e.list[innermost].parent
	}
	r.Span = Span{start, e.end}
	if next < len(e.list) {
		r.End = e.list[next].Start
	}
	r.Values, r.Has, r.isTimeRead, r.hasRivalTimes = r.Values[:0], e.allHas, false, false
	r.addValuesAround(innermost, Span{})
	if innermost != noElement {
		r.End = min(r.End, e.list[innermost].End)
	}
	r.sortValues()
	r.addOwnValues(innermost)
	r.giveCommonNames()
}

// addValuesAround adds those of an element and of all around it, but for those of one of its arrays.
func (r *Reader) addValuesAround(index int, array Span) {
	e := &r.elements
	values := Span{End: len(e.all)}
	if index != noElement {
		values = e.list[index].values
		r.addValuesAround(e.list[index].parent, e.list[index].ofArray)
	}
	r.Values = append(r.Values, e.all[values.Start:max(array.Start, values.Start)]...)
	r.Values = append(r.Values, e.all[max(array.End, values.Start):values.End]...)
}

// addOwnValues adds those of an element and of all around it. An inner one's take the place of any others.
func (r *Reader) addOwnValues(index int) {
	if index == noElement {
		return
	}
	e, times := &r.elements.list[index], r.query.times.all
	r.addOwnValues(e.parent)
	var slots Slots
	for _, v := range e.own {
		slots |= v.Slots
	}
	r.Has |= slots
	if slots&times != 0 {
		r.hasRivalTimes = r.hasRivalTimes || r.slotsWithValues()&times != 0
		slots |= times
	}
	for i := range r.Values {
		r.Values[i].Slots &^= slots
	}
	r.Values = append(r.Values, e.own...)
}
