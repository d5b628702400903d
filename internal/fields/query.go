// Package fields reads a text as records with named fields: JSON, CSV, Zeek and W3C logs,
// key=value lines and access logs.
//
// A Query says which fields a scan wants. For each text, one Splitter reads the Layout from
// its start and says where chunks may be cut. Many Readers then take those chunks apart at once.
package fields

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/stamp"
)

// A Slot stands for a field of a Query.
type Slot uint8

// Slots is a set of them.
type Slots uint64

// Has reports whether slot is in the set.
func (s Slots) Has(slot Slot) bool { return s&slot.set() != 0 }

func (s Slot) set() Slots { return 1 << (s % mostSlots) }

// All yields the slots in order.
func (s Slots) All(yield func(Slot) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(Slot(bits.TrailingZeros64(uint64(s)))) {
			return
		}
	}
}

// maxFields is how many fields a user can name in one scan. The other slots are for the usual times.
const maxFields = 48

const mostSlots = 64

// A Query is what a scan wants of each record. It does not change once the scan has started.
type Query struct {
	// Delimiter, if not 0, divides the cells of every text.
	Delimiter byte
	// OnlyLines says that every text is plain lines, whatever it looks like.
	OnlyLines bool
	// Stamps reads the times.
	Stamps stamp.Parser

	names    []string // by slot, as they were given
	numbers  []int    // by slot, from 1; 0 for a name
	named    Slots    // the names that the user gave
	numbered Slots
	scanned  Slots

	conditions []condition
	times      timeRule
}

// Add returns the slot of a field: a name, or a number from 1.
func (q *Query) Add(field string) (Slot, error) {
	number, err := strconv.Atoi(field)
	isNumber := err == nil
	switch {
	case field == "":
		return 0, errors.New("a field's name must not be empty")
	case isNumber && number < 1:
		return 0, fmt.Errorf("a field's number must be 1 or more, not %s", field)
	case !slices.Contains(q.names, field) && bits.OnesCount64(uint64(q.named|q.numbered)) == maxFields:
		return 0, fmt.Errorf("a scan can use %d fields at most", maxFields)
	}
	slot := q.slotOf(field)
	if isNumber {
		q.numbers[slot] = number
		q.numbered |= slot.set()
	} else {
		q.named |= slot.set()
	}
	return slot, nil
}

func (q *Query) slotOf(name string) Slot {
	if i := slices.Index(q.names, name); i >= 0 {
		return Slot(i)
	}
	q.names = append(q.names, name)
	q.numbers = append(q.numbers, 0)
	return Slot(len(q.names) - 1)
}

// Watch returns the slot of a name that a record need not have.
func (q *Query) Watch(name string) (Slots, error) {
	if len(q.names) == mostSlots {
		return 0, errors.New("there are too many fields and columns for one scan")
	}
	return q.slotOf(name).set(), nil
}

// Scan adds a field to those in which hosts are looked for.
func (q *Query) Scan(field string) error {
	slot, err := q.Add(field)
	if err == nil {
		q.scanned |= slot.set()
	}
	return err
}

// Clone returns a Query that can be added to on its own.
func (q *Query) Clone() *Query {
	clone := *q
	clone.names = slices.Clone(q.names)
	clone.numbers = slices.Clone(q.numbers)
	return &clone
}

// Scanned returns the fields in which hosts are looked for. With none, that is all of a record.
func (q *Query) Scanned() Slots { return q.scanned }

// Named returns the fields that were given by name.
func (q *Query) Named() Slots { return q.named }

// Names returns the fields as they were given.
func (q *Query) Names(slots Slots) (names []string) {
	for slot := range slots.All {
		names = append(names, q.names[slot])
	}
	return names
}

// NeedsRecords reports whether the query wants anything at all.
func (q *Query) NeedsRecords() bool { return len(q.names) > 0 }

// byName returns the slots that are looked up by name, with those of the usual times.
func (q *Query) byName() Slots { return (Slots(1)<<len(q.names) - 1) &^ q.numbered }

// slotsOfColumn returns the slots that want the column with a name, in any letter case.
func (q *Query) slotsOfColumn(name string) (slots Slots) {
	for slot := range q.byName().All {
		if strings.EqualFold(q.names[slot], name) {
			slots |= slot.set()
		}
	}
	return slots
}
