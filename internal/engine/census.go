package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/fields"
)

// A census says what went amiss with the records of a chunk, or of an input.
type census struct {
	broken, untimed, unreadTimes, yearless, repeatedKeys oddRecords
	hasRecords                                           bool
	has                                                  fields.Slots // some of the named fields that they have
	names                                                []string     // of the fields near the input's start, while a named one is missing
}

// oddRecords counts records, and knows where the first is.
type oddRecords struct {
	count  int64
	offset int64
	line   int64 // in a chunk's census, counted from its start
	layout *fields.Layout
}

// note counts the record in hand.
func (r *recordStage) note(o *oddRecords) {
	chunk, start := &r.batch.chunk, r.reader.Part().Start
	if o.count == 0 {
		o.offset = chunk.Offset + int64(start)
		o.line = int64(r.plan.linesBefore(chunk, start))
		o.layout = r.reader.Layout()
	}
	o.count++
}

func (o *oddRecords) join(ofChunk *oddRecords, b *batch) {
	if o.count == 0 && ofChunk.count > 0 {
		*o = *ofChunk
		o.line = b.place.Below(int32(ofChunk.line)).Line
		return
	}
	o.count += ofChunk.count
}

const (
	// namedHead is how much of each input gives the names for a MissingFieldError, and mostNames how many.
	namedHead = 64 << 10
	mostNames = 200
)

// survey reads records until it is plain that the chunk has a scanned field and the tested ones, and that
// the scan has each named one. So the outcome does not depend on which chunk came first.
func (r *recordStage) survey(seenElsewhere fields.Slots) {
	query, chunk, c := r.plan.Input.Chunks.Records, &r.batch.chunk, &r.batch.census
	namedScanned := query.Scanned() & query.Named()
	isMissingAny := func() bool { return query.Named()&^(seenElsewhere|c.has) != 0 }
	isSettled := func() bool {
		return !isMissingAny() && (namedScanned == 0 || c.has&namedScanned != 0) && query.Tested()&query.Named()&^c.has == 0
	}
	masking := r.plan.Schema.Masking()

	if r.reader.Layout().Fault() != nil {
		return
	}
	c.has = r.reader.Declared()
	for !isSettled() && r.reader.Next() {
		if r.reader.Kind == fields.Filler || r.reader.Kind == fields.Title {
			continue
		}
		c.hasRecords = true
		c.has |= r.reader.Has
		isInHead := chunk.Offset+int64(r.reader.Start) < r.plan.Input.Chunks.Start+namedHead
		if isInHead && isMissingAny() && masking != column.MaskInput {
			c.names = withNames(c.names, r.reader.Names(masking == column.MaskNothing))
		}
	}
	r.reader.Rewind()
}

func withNames(names, more []string) []string {
	for _, name := range more {
		if len(names) < mostNames && name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// A censusTaker sums up the chunks' censuses, in source order.
type censusTaker struct {
	plan            *Plan
	ofInputs        []inputCensus // those in hand, by their level
	ofScan          census
	warnings        []*InputError
	hasAskedForYear bool
}

var errNoYear = errors.New("the time has no year, so it is printed without one; give it with --year")

type inputCensus struct {
	census
	source string
}

func (t *censusTaker) add(b *batch) {
	for len(t.ofInputs) <= b.chunk.Level {
		t.ofInputs = append(t.ofInputs, inputCensus{})
	}
	ofInput := &t.ofInputs[b.chunk.Level]
	if b.chunk.First {
		t.endInput(ofInput)
		*ofInput = inputCensus{source: b.chunk.Source}
	}
	ofInput.broken.join(&b.census.broken, b)
	ofInput.untimed.join(&b.census.untimed, b)
	ofInput.unreadTimes.join(&b.census.unreadTimes, b)
	ofInput.yearless.join(&b.census.yearless, b)
	ofInput.repeatedKeys.join(&b.census.repeatedKeys, b)
	for _, sum := range []*census{&ofInput.census, &t.ofScan} {
		sum.has |= b.census.has
		sum.hasRecords = sum.hasRecords || b.census.hasRecords
	}
	t.ofScan.names = withNames(t.ofScan.names, b.census.names)
}

func (t *censusTaker) endInput(c *inputCensus) {
	query := t.plan.Input.Chunks.Records
	isGated := t.plan.Rules.Gated()
	scanned := query.Scanned()
	if onlyByName := scanned != 0 && scanned&^query.Named() == 0; onlyByName && c.hasRecords && c.has&scanned == 0 {
		cause := fmt.Errorf("none of its records has the field %s", strings.Join(query.Names(scanned), " or "))
		t.warnings = append(t.warnings, &InputError{Source: c.source, Offset: -1, Err: cause})
		if !isGated {
			return
		}
	}
	if untested := query.Tested() & query.Named() &^ c.has; untested != 0 && c.hasRecords {
		cause := fmt.Errorf("none of its records has the field %s, which --where tests", strings.Join(query.Names(untested), " or "))
		t.warnings = append(t.warnings, &InputError{Source: c.source, Offset: -1, Err: cause})
	}
	if c.yearless.count > 0 && !t.hasAskedForYear {
		t.hasAskedForYear = true
		t.warnings = append(t.warnings, &InputError{Source: c.source, Offset: c.yearless.offset, Row: c.yearless.line, Err: errNoYear})
	}
	fate := "left out"
	switch {
	case isGated:
		fate = "judged whole"
	case query.HasConditions():
	case t.plan.Collect == CollectRecords:
		fate = "copied without the new columns"
	case scanned == 0:
		fate = "scanned without fields"
	}
	if c.broken.count > 0 {
		t.warn(c.source, &c.broken, "could not be read as "+c.broken.layout.RecordName(), fate)
	}
	if c.untimed.count > 0 {
		t.warn(c.source, &c.untimed, "had no time with a year that could be read (see --time and --year)", fate)
	}
	if c.unreadTimes.count > 0 {
		t.warn(c.source, &c.unreadTimes, "had a time that could not be read (write it as 2026-03-04 10:00, or see --time)", "given none")
	}
	if c.repeatedKeys.count > 0 {
		t.warn(c.source, &c.repeatedKeys, "had a key with a new column's name", "given that key twice")
	}
}

func (t *censusTaker) warn(source string, odd *oddRecords, fault, fate string) {
	cause := fmt.Errorf("1 record %s, and was %s", fault, fate)
	if odd.count > 1 {
		cause = fmt.Errorf("%d records from here on %s, and were %s", odd.count, fault, fate)
	}
	t.warnings = append(t.warnings, &InputError{Source: source, Offset: odd.offset, Row: odd.line, Err: cause})
}

// end returns the warnings, and an error if a named field is missing.
func (t *censusTaker) end() ([]*InputError, error) {
	for i := range t.ofInputs {
		t.endInput(&t.ofInputs[i])
	}
	query := t.plan.Input.Chunks.Records
	if missing := query.Named() &^ t.ofScan.has; missing != 0 && t.ofScan.hasRecords {
		return t.warnings, &MissingFieldError{Missing: query.Names(missing), Seen: t.ofScan.names}
	}
	return t.warnings, nil
}

// A MissingFieldError says that no record had a named field. See scan.MissingFieldError.
type MissingFieldError struct{ Missing, Seen []string }

func (e *MissingFieldError) Error() string {
	message := "no record has the field " + strings.Join(e.Missing, " or ")
	if len(e.Seen) == 0 {
		return message + "; no known layout fits, so describe a line with --log-format, as in --log-format '$time $client $url'"
	}
	return message + "; the names seen are " + strings.Join(e.Seen, ", ")
}
