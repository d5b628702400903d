package fields

import (
	"math"
	"slices"
	"time"

	"github.com/domscan/domscan/internal/stamp"
)

// usualTimes are the fields that hold a record's time, best first. The last may need the one of clockField.
var usualTimes = [...]string{
	"timestamp", "@timestamp", "ts", "eventTime", "eventtime", "TimeGenerated", "EdgeStartTimestamp", "_time", "datetime", clockField, "date",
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
	rule, stamps := &r.query.times, r.query.Stamps
	for _, slot := range rule.slots {
		if !r.Has.Has(slot) {
			continue
		}
		text := r.firstValue(slot)
		if hasClockBeside := !rule.isChosen && slot == rule.date && r.Has.Has(rule.clock); hasClockBeside {
			r.joined = append(append(r.joined[:0], text...), ' ')
			r.joined = r.AppendField(r.joined, rule.clock)
			text = r.joined
		}
		if t := stamps.Value(text); t != stamp.None {
			return t
		}
	}
	if rule.isChosen {
		return stamp.None
	}
	return stamps.First(r.text[r.Body.Start:r.Body.End])
}

func (r *Reader) firstValue(slot Slot) []byte {
	for i := range r.Values {
		if v := &r.Values[i]; v.Slots.Has(slot) {
			return r.plain(v)
		}
	}
	return nil
}
