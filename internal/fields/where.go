package fields

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A condition is all that --where says of one field.
type condition struct {
	slot           Slot
	wanted, barred []target
}

// A target is what a value is compared with.
type target struct {
	text    string // "" stands for no value
	network netip.Prefix
	pieces  []string // of text, between its stars; nil if it has none
}

// Where adds the condition FIELD=VALUE or FIELD!=VALUE.
func (q *Query) Where(written string) error {
	field, value, found := strings.Cut(written, "=")
	if !found {
		return errors.New("it must be FIELD=VALUE or FIELD!=VALUE")
	}
	if strings.HasPrefix(value, "=") {
		return errors.New(`write one "=", not "=="`)
	}
	field, isNegated := strings.CutSuffix(field, "!")
	slot, err := q.Add(strings.TrimPrefix(field, "."))
	if err != nil {
		return err
	}
	t, err := newTarget(value)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(q.conditions, func(c condition) bool { return c.slot == slot })
	if i < 0 {
		q.tested |= slot.set()
		i = len(q.conditions)
		q.conditions = append(q.conditions, condition{slot: slot})
	}
	if c := &q.conditions[i]; isNegated {
		c.barred = append(c.barred, t)
	} else {
		c.wanted = append(c.wanted, t)
	}
	return nil
}

func newTarget(value string) (target, error) {
	if isNoValue(view.Bytes(value)) {
		return target{}, nil
	}
	if strings.Contains(value, "*") {
		return target{text: value, pieces: strings.Split(value, "*")}, nil
	}
	beforeSlash, _, hasLength := strings.Cut(value, "/")
	address, _ := netip.ParseAddr(beforeSlash)
	if !address.IsValid() {
		return target{text: value}, nil
	}
	if !hasLength {
		address = address.Unmap().WithZone("")
		return target{text: value, network: netip.PrefixFrom(address, address.BitLen())}, nil
	}
	network, err := netip.ParsePrefix(value)
	if err != nil {
		return target{}, fmt.Errorf("%s is no CIDR range, since its length does not suit its address", value)
	}
	return target{text: value, network: network}, nil
}

func (t *target) matches(value string) bool {
	if value == t.text || t.pieces != nil && value != "" && fitsPieces(value, t.pieces) {
		return true
	}
	return t.network.IsValid() && t.network.Contains(addressIn(value))
}

// fitsPieces reports whether a value is two or more pieces, with any text between them.
func fitsPieces(value string, pieces []string) bool {
	rest, fits := strings.CutPrefix(value, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if fits {
			_, rest, fits = strings.Cut(rest, piece)
		}
	}
	return fits && strings.HasSuffix(rest, pieces[len(pieces)-1])
}

// addressIn returns the address that a value is, perhaps with a port. It is invalid if there is none.
func addressIn(value string) netip.Addr {
	value, _, _ = strings.Cut(value, "#") // BIND's port
	address, err := netip.ParseAddr(value)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(value)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// HasConditions reports whether some records are left out, for their fields or their time.
func (q *Query) HasConditions() bool { return len(q.conditions) > 0 || q.times.isBounded }

// Tested returns the fields that the conditions are about.
func (q *Query) Tested() Slots { return q.tested }

// IsUnsure reports whether the fields of the record in hand may have other values than those that were read.
// A gate must not leave out anything of such a record.
func (r *Reader) IsUnsure() bool { return r.mayBeShifted || r.hasUnread && r.lacksNeeded() }

// A Verdict says whether a record meets a query's conditions.
type Verdict uint8

// The verdicts.
const (
	Kept Verdict = iota
	Dropped
	Untimed        // it meets all others, and has no time to compare
	PerhapsDropped // by a time that is a guess
)

// Judge applies the conditions to the record in hand, which must be Data.
func (r *Reader) Judge() Verdict {
	for i := range r.query.conditions {
		c := &r.query.conditions[i]
		isWanted := len(c.wanted) == 0 || r.matchesAny(c.slot, c.wanted)
		if !isWanted || r.matchesAny(c.slot, c.barred) {
			return Dropped
		}
	}
	switch rule := &r.query.times; {
	case !rule.isBounded:
		return Kept
	case !r.Time().IsDated():
		return Untimed
	case rule.since <= r.Time() && r.Time() < rule.until:
		return Kept
	case r.stamp().IsGuess:
		return PerhapsDropped
	}
	return Dropped
}

func (r *Reader) matchesAny(slot Slot, targets []target) bool {
	matches := func(value []byte) bool {
		return slices.ContainsFunc(targets, func(t target) bool { return t.matches(view.String(value)) })
	}
	hasValue := false
	for i := range r.Values {
		if v := &r.Values[i]; v.Slots.Has(slot) {
			hasValue = true
			if matches(r.plain(v)) {
				return true
			}
		}
	}
	return !hasValue && matches(nil)
}
