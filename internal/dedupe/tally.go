package dedupe

import (
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// Tallies says what a table sums up for each key.
type Tallies uint8

// The choices. Each takes more memory for a key than the one before.
const (
	NoTallies Tallies = iota
	Counts
	CountsAndLast  // also where the last occurrence is
	CountsAndTimes // and also their times
)

var headerWords = [...]int{NoTallies: positionWord + 1, Counts: countWord + 1, CountsAndLast: lastLineWord + 1, CountsAndTimes: latestWord + 1}

// A Tally sums up a key's occurrences in one chunk.
type Tally struct {
	Count    uint32
	LastLine int32 // within the chunk
	Times    record.TimeSpan
}

// A Total sums up all of a key's occurrences.
type Total struct {
	Count    int64
	Last     Position // the chunk of the last one
	LastLine int32    // within it
	Times    record.TimeSpan
}

// addRepeats counts repeats from the chunk at a position. The caller holds their shard's lock.
func (t *Table) addRepeats(repeats []repeat, times []record.TimeSpan, at Position) {
	const lead = 12
	for i, r := range repeats {
		ahead := repeats[min(i+lead, len(repeats)-1)]
		simd.Prefetch(&t.record(ahead.record)[countWord])
		header := t.record(r.record)
		header[countWord]++
		if t.tallies >= CountsAndLast {
			noteLast(header, at, r.line)
		}
		if len(times) > 0 {
			noteTimes(header, times[i])
		}
	}
}

func (t *Table) addTally(header []uint64, tally *Tally, at Position) {
	header[countWord] += uint64(tally.Count)
	if t.tallies >= CountsAndLast {
		noteLast(header, at, tally.LastLine)
	}
	if t.tallies == CountsAndTimes {
		noteTimes(header, tally.Times)
	}
}

func noteTimes(header []uint64, more record.TimeSpan) {
	times := timesIn(header).Join(more)
	header[earliestWord] = uint64(times.Earliest)
	header[latestWord] = uint64(times.Latest)
}

// noteLast keeps the later of a header's last occurrence and one on a line of the chunk at a position.
func noteLast(header []uint64, at Position, line int32) {
	last := Position(header[lastPositionWord])
	isLaterInChunk := at == last && line > int32(header[lastLineWord])
	if at > last || isLaterInChunk {
		header[lastPositionWord] = uint64(at)
		header[lastLineWord] = uint64(line)
	}
}

func timesIn(header []uint64) record.TimeSpan {
	return record.TimeSpan{Earliest: int64(header[earliestWord]), Latest: int64(header[latestWord])}
}

// Total returns a key's total. The table must count, and every chunk must have been entered.
func (t *Table) Total(e Entry) Total {
	header := t.record(address(e))
	total := Total{Count: int64(header[countWord])}
	if t.tallies >= CountsAndLast {
		total.Last = Position(header[lastPositionWord])
		total.LastLine = int32(header[lastLineWord])
	}
	if t.tallies == CountsAndTimes {
		total.Times = timesIn(header)
	}
	return total
}
