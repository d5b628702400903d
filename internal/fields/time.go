package fields

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/domscan/domscan/internal/stamp"
)

// The fields that hold a record's time, in any letter case.
const (
	utcNames = `utc utctime utc_time time_utc timeutc timestamp_utc timestamputc utc_timestamp utctimestamp datetime_utc date_utc
		event_time_utc eventtimeutc timegenerated_utc startutc unifiutctime`
	stampNames      = "timestamp @timestamp ts"
	otherStampNames = `eventtime event_time timegenerated edgestarttimestamp _time rt devtime datetime starteddatetime
		__realtime_timestamp time_local time_iso8601 msec`
	// clockName is a whole stamp in some layouts. In others it is the time of day beside dateName.
	clockName, dateName = "time", "date"
	zoneNames           = "tz timezone time_zone utc_offset dtz"
)

// A timeRule says where a record's time is, and which times are kept.
type timeRule struct {
	slots                  []Slot // best first
	all                    Slots
	isChosen               bool // by the user, so no other stamp will do
	utc, clock, date, zone Slots
	isBounded              bool
	since, until           stamp.Time
}

// TimeFrom makes a field the only source of a record's time.
func (q *Query) TimeFrom(field string) error {
	slot, err := q.Add(field)
	q.times = timeRule{slots: []Slot{slot}, all: slot.set(), isChosen: true, zone: q.addGroup(zoneNames, true).set()}
	return err
}

// NeedTime makes the records have a time.
func (q *Query) NeedTime() {
	rule := &q.times
	if rule.slots != nil {
		return
	}
	for _, names := range [...]string{utcNames, stampNames, otherStampNames, clockName, dateName} {
		slot := q.addGroup(names, true)
		rule.slots = append(rule.slots, slot)
		rule.all |= slot.set()
	}
	rule.utc, rule.clock, rule.date = rule.slots[0].set(), rule.slots[3].set(), rule.slots[4].set()
	rule.zone = q.addGroup(zoneNames, true).set()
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
func (r *Reader) Time() stamp.Time { return r.stamp().Time }

func (r *Reader) stamp() stamp.Stamp {
	if !r.isTimeRead {
		r.time = r.sureStamp()
		if r.time.Time == stamp.None && !r.query.times.isChosen {
			r.time = r.firstStamp()
		}
		r.time.IsGuess = r.time.IsGuess || r.hasRivalTimes || r.time.LacksYear && r.query.Stamps.Year == 0
		r.isTimeRead = true
	}
	return r.time
}

// HasUnreadTime reports whether the record in hand has no time, though a field that should hold one has a value.
// It is false where times are compared, since Judge then calls the record Untimed.
func (r *Reader) HasUnreadTime() bool {
	rule := &r.query.times
	return r.Time() == stamp.None && !rule.isBounded && r.slotsWithValues()&rule.all != 0
}

// sureStamp returns the best of those that stand where a record's time does. Of two that are as good, the earlier here wins.
func (r *Reader) sureStamp() (best stamp.Stamp) {
	rule, parser := &r.query.times, r.stampParser()
	if rule.isChosen {
		return r.stampOfFields(parser)
	}
	best = r.innerTime
	if r.hasWordsBeforePairs { // a key may then be a part of what was logged
		best = better(best, r.stampBeforeMessage(parser))
	}
	if !isComplete(best) {
		best = better(best, r.stampOfFields(parser))
	}
	if !isComplete(best) && (best.Time == stamp.None || !r.startsWithTimeField()) {
		best = better(best, r.stampBeforeMessage(parser))
	}
	return best
}

// startsWithTimeField reports whether stampBeforeMessage would only read a field again.
func (r *Reader) startsWithTimeField() bool {
	isByTemplate := len(r.matched) == 1 && !r.matched[0].isEnvelope
	return isByTemplate && len(r.Values) > 0 && r.Values[0].Start == r.Body.Start && r.Values[0].Slots&r.query.times.all != 0
}

func isComplete(s stamp.Stamp) bool { return s.HasZone && !s.LacksYear }

// better prefers a stamp with a year, and then one with a zone.
func better(first, second stamp.Stamp) stamp.Stamp {
	worth := func(s stamp.Stamp) int {
		return boolAsInt(s.Time != stamp.None) * (1 + 2*boolAsInt(!s.LacksYear) + boolAsInt(s.HasZone))
	}
	if worth(second) > worth(first) {
		return second
	}
	return first
}

// stampParser returns one with the year and the zone of the record in hand.
func (r *Reader) stampParser() stamp.Parser {
	parser := r.query.Stamps
	parser.Year = cmp.Or(r.layout.year, parser.Year)
	parser.ReadsSlashes = len(r.matched) > 0 && r.matched[len(r.matched)-1].stamps.ReadsSlashes
	if r.layout.format == w3c {
		parser.Zone = time.UTC
	}
	if r.Has&r.query.times.zone == 0 {
		return parser
	}
	if v := r.firstValueOf(r.query.times.zone); v != nil {
		if name := r.plain(v); string(name) != r.zoneName {
			r.zoneName = string(name)
			r.zone, _ = stamp.ParseZone(r.zoneName) // nil, if the field means something else
		}
		parser.Zone = cmp.Or(r.zone, parser.Zone)
	}
	return parser
}

func (r *Reader) stampOfFields(parser stamp.Parser) (best stamp.Stamp) {
	for _, slot := range r.query.times.slots {
		if v := r.firstValue(slot); v != nil && !isComplete(best) {
			best = better(best, r.stampOfValue(parser, v, slot))
		}
	}
	return best
}

func (r *Reader) stampOfValue(parser stamp.Parser, v *Value, slot Slot) stamp.Stamp {
	rule := &r.query.times
	isUTC := rule.utc.Has(slot)
	if isUTC {
		parser.Zone = nil
	}
	var s stamp.Stamp
	if r.hasPairs { // where a stamp with a space may lack quotes
		s = parser.Leading(r.text[v.Start:r.Body.End])
	}
	switch clock := r.firstValueOf(rule.clock); {
	case s.Time != stamp.None:
	case rule.date.Has(slot) && clock != nil:
		r.joined = clock.AppendTo(append(v.AppendTo(r.joined[:0], r.text), ' '), r.text)
		s = r.stamps.Value(parser, r.joined)
	case rule.clock.Has(slot) && r.layout.date != "" && r.Has&rule.date == 0:
		r.joined = v.AppendTo(append(append(r.joined[:0], r.layout.date...), ' '), r.text)
		s = r.stamps.Value(parser, r.joined)
	default:
		s = r.stamps.Value(parser, r.plain(v))
	}
	s.HasZone = s.HasZone || isUTC && s.Time != stamp.None
	return s
}

// stampBeforeMessage returns the one with which the message starts, or that of an envelope.
func (r *Reader) stampBeforeMessage(parser stamp.Parser) stamp.Stamp {
	best := parser.Leading(r.text[r.message.Start:r.message.End])
	for _, span := range slices.Backward(r.envelopeTimes) {
		if !isComplete(best) {
			best = better(best, parser.Value(r.text[span.Start:span.End]))
		}
	}
	return best
}

// firstStamp guesses that the first one in the text is the record's. One after a time that cannot be read is of something else.
func (r *Reader) firstStamp() stamp.Stamp {
	part := r.Part()
	if v := r.firstValueOf(r.query.times.all); v != nil {
		part.End = max(min(part.End, v.Start), part.Start)
	}
	s, _ := r.stampParser().First(r.text[part.Start:part.End])
	s.IsGuess = true
	return s
}

func (r *Reader) firstValue(slot Slot) *Value { return r.firstValueOf(slot.set()) }

func (r *Reader) firstValueOf(slots Slots) *Value {
	for i := range r.Values {
		if v := &r.Values[i]; v.Slots&slots != 0 {
			return v
		}
	}
	return nil
}
