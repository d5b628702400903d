// Package fields reads a text as records with named fields: JSON, CSV, Zeek and W3C logs,
// key=value lines, and the lines of any log that a Template describes.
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

// maxFields is how many fields a user can name in one scan. The other slots are for groups.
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
	// Template, if set, takes the place of the built-in formats, and says that every text is lines.
	Template *Template
	// KeepsRecordsWhole says that no record is given in parts.
	KeepsRecordsWhole bool

	names    []string // by slot, as they were given
	numbers  []int    // by slot, from 1; 0 for a name
	named    Slots    // the names that the user gave
	numbered Slots
	scanned  Slots
	tested   Slots

	groups  []group
	grouped Slots // their slots
	common  []commonName
	message Slots // of messageKeys

	conditions []condition
	times      timeRule

	// Prepare makes these.
	plans []*plan
	paths *pathNode
}

// A group is names that the user did not give, and that share a slot.
type group struct {
	slot        Slot
	names       []string
	isOfElement bool // see element.own
}

// addGroup takes names between spaces.
func (q *Query) addGroup(names string, isOfElement bool) Slot {
	slot := q.slotOf(" " + names) // which no user would give
	if !q.grouped.Has(slot) {
		q.groups = append(slices.Clip(q.groups), group{slot, strings.Fields(names), isOfElement})
		q.grouped |= slot.set()
	}
	return slot
}

// Prepare completes the query. Nothing may be added after it.
func (q *Query) Prepare() {
	if q.named != 0 || q.times.all != 0 {
		q.message = q.addGroup(messageKeys, false).set()
	}
	q.paths = newPathTree(q)
	q.plans = nil
	if q.Template != nil {
		q.plans = append(q.plans, newPlan(q.Template, q))
	}
	for _, t := range builtInTemplates() {
		if q.Template == nil || t.isEnvelope {
			q.plans = append(q.plans, newPlan(t, q))
		}
	}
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
	} else if !q.named.Has(slot) {
		q.named |= slot.set()
		q.addCommonName(field, slot)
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
	if len(q.names) >= mostSlots-1 { // Prepare takes one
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

// byName returns the slots that are looked up by name, with those of the groups.
func (q *Query) byName() Slots { return (Slots(1)<<len(q.names) - 1) &^ q.numbered }

// slotsOfColumn returns the slots that want the column with a name, in any letter case.
func (q *Query) slotsOfColumn(name string) Slots {
	slots := q.groupsOfColumn(name)
	for slot := range (q.byName() &^ q.grouped).All {
		if strings.EqualFold(q.names[slot], name) {
			slots |= slot.set()
		}
	}
	return slots
}

// groupsOfColumn passes over punctuation too, so that "Source IP" is source_ip.
func (q *Query) groupsOfColumn(name string) (slots Slots) {
	isSame := func(other string) bool { return strings.EqualFold(withoutPunctuation(other), withoutPunctuation(name)) }
	for _, g := range q.groups {
		if slices.ContainsFunc(g.names, isSame) {
			slots |= g.slot.set()
		}
	}
	return slots &^ q.message
}

// withoutPunctuation keeps any that a name starts with, since _time is not time.
func withoutPunctuation(name string) string {
	first := min(len(name), 1)
	return name[:first] + punctuation.Replace(name[first:])
}

var punctuation = strings.NewReplacer(" ", "", "_", "", "-", "", "(", "", ")", "", "[", "", "]", "")
