package dedupe

// A Tally counts a key's occurrences in one chunk.
type Tally struct {
	Count    uint32
	LastLine int32 // within the chunk
}

// A key's total is three words: the count, the last chunk, and the line within it.
const tallyWords = 3

func (t Tally) addTo(total *[tallyWords]uint64, at Position) {
	total[0] += uint64(t.Count)
	if last := Position(total[1]); at > last || at == last && t.LastLine > int32(total[2]) {
		total[1], total[2] = uint64(at), uint64(t.LastLine)
	}
}

// Total returns the key's occurrences and where the last one is. The table must
// count, and every chunk must have been entered.
func (e Entry) Total() (count int64, last Position, line int32) {
	return int64(e.tally[0]), Position(e.tally[1]), int32(e.tally[2])
}
