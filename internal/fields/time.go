package fields

import (
	"bytes"
	"math"
	"slices"
	"time"

	"github.com/domscan/domscan/internal/stamp"
)

// usualTimes are the fields that hold a record's time, best first. The last may need the one of clockField.
var usualTimes = [...]string{
	"timestamp", "@timestamp", "ts", "eventTime", "eventtime", "TimeGenerated", "EdgeStartTimestamp", "_time", "rt", "datetime", clockField, "date",
}

// clockField is a whole stamp in some layouts. In others it is the time of day beside "date".
const clockField = "time"

// A timeRule says where a record's time is, and which times are kept.
type timeRule struct {
	slots        []Slot // best first
	all          Slots
	isChosen     bool // by the user, so no other stamp will do
	clock, date  Slot
	isBounded    bool
	since, until stamp.Time
}

// TimeFrom makes a field the only source of a record's time.
func (q *Query) TimeFrom(field string) error {
	slot, err := q.Add(field)
	q.times.slots = []Slot{slot}
	q.times.all = slot.set()
	q.times.isChosen = true
	return err
}

// NeedTime makes the records have a time.
func (q *Query) NeedTime() {
	if q.times.slots != nil {
		return
	}
	for _, name := range usualTimes {
		slot := q.slotOf(name)
		q.times.slots = append(q.times.slots, slot)
		q.times.all |= slot.set()
	}
	q.times.clock = q.slotOf(clockField)
	q.times.date = q.times.slots[len(usualTimes)-1]
}

// Between keeps the records from since on and before until. A zero time is no bound.
func (q *Query) Between(since, until time.Time) {
	if since.IsZero() && until.IsZero() {
		return
	}
	q.NeedTime()
	q.times.isBounded = true
	q.times.since = stamp.Of(since)
	q.times.until = math.MaxInt64
	if !until.IsZero() {
		q.times.until = stamp.Of(until)
	}
}

// Time returns that of the record in hand.
func (r *Reader) Time() stamp.Time {
	if !r.isTimeRead {
		r.time = r.readTime()
		r.isTimeRead = true
	}
	return r.time
}

// HasUnreadTime reports whether the record in hand has no time, though a field that should hold one has a value.
// It is false where times are compared, since Judge then calls the record Untimed.
func (r *Reader) HasUnreadTime() bool {
	rule := &r.query.times
	isTime := func(v Value) bool { return v.Slots&rule.all != 0 }
	return r.Time() == stamp.None && !rule.isBounded && slices.ContainsFunc(r.Values, isTime)
}

func (r *Reader) readTime() stamp.Time {
	rule, record := &r.query.times, r.text[:r.Body.End]
	if r.layout.format == pairs && !rule.isChosen {
		// A stamp before the pairs is the logger's own. A key may be a part of what was logged.
		beforePairs, _, _ := bytes.Cut(record[r.Body.Start:], []byte("="))
		if t := (stamp.Parser{}).First(beforePairs); t.IsDated() {
			return t
		}
	}
	for _, slot := range rule.slots {
		v := r.firstValue(slot)
		if v == nil {
			continue
		}
		if t := r.timeOfValue(v, slot); t != stamp.None {
			return t
		}
		record = record[:min(v.Start, len(record))] // a stamp after a time that cannot be read is of something else
	}
	if rule.isChosen {
		return stamp.None
	}
	return r.query.Stamps.First(record[r.Body.Start:])
}

func (r *Reader) timeOfValue(v *Value, slot Slot) stamp.Time {
	rule := &r.query.times
	if r.layout.format == pairs { // where a stamp with a space may lack quotes
		if t := r.query.Stamps.Leading(r.text[v.Start:r.Body.End]); t != stamp.None {
			return t
		}
	}
	if hasClockBeside := !rule.isChosen && slot == rule.date && r.Has.Has(rule.clock); hasClockBeside {
		r.joined = append(v.AppendTo(r.joined[:0], r.text), ' ')
		r.joined = r.AppendField(r.joined, rule.clock)
		return r.stamps.Value(r.joined)
	}
	return r.stamps.Value(r.plain(v))
}

func (r *Reader) firstValue(slot Slot) *Value {
	for i := range r.Values {
		if v := &r.Values[i]; v.Slots.Has(slot) {
			return v
		}
	}
	return nil
}
