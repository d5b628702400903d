package dedupe

import "github.com/domscan/domscan/internal/record"

// Tallies says what a table sums up for each key.
type Tallies uint8

// The choices. Each takes more memory for a key than the one before.
const (
	NoTallies Tallies = iota
	Counts
	CountsAndTimes
)

var headerWords = [...]int{NoTallies: positionWord + 1, Counts: lastLineWord + 1, CountsAndTimes: latestWord + 1}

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

func (t *Table) addTally(header []uint64, tally *Tally, at Position) {
	header[countWord] += uint64(tally.Count)
	last := Position(header[lastPositionWord])
	isLaterInChunk := at == last && tally.LastLine > int32(header[lastLineWord])
	if at > last || isLaterInChunk {
		header[lastPositionWord] = uint64(at)
		header[lastLineWord] = uint64(tally.LastLine)
	}
	if t.tallies == CountsAndTimes {
		times := timesIn(header).Join(tally.Times)
		header[earliestWord] = uint64(times.Earliest)
		header[latestWord] = uint64(times.Latest)
	}
}

func timesIn(header []uint64) record.TimeSpan {
	return record.TimeSpan{Earliest: int64(header[earliestWord]), Latest: int64(header[latestWord])}
}

// Total returns a key's total. The table must count, and every chunk must have been entered.
func (t *Table) Total(e Entry) Total {
	header := t.record(address(e))
	total := Total{Count: int64(header[countWord]), Last: Position(header[lastPositionWord]), LastLine: int32(header[lastLineWord])}
	if t.tallies == CountsAndTimes {
		total.Times = timesIn(header)
	}
	return total
}
