package dedupe

import (
	"slices"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A KeyList is keys of one chunk, in source order, with copies of their texts. A
// Table enters them a shard at a time, so that each lock is taken once. It serves one Table.
type KeyList struct {
	Keys []Key
	// Tallies holds one for each key, if the table counts.
	Tallies []Tally

	repeats     [shardCount][]repeat
	repeatTimes [shardCount][]record.TimeSpan // one for each of those, if the table has times
	hasRepeats  bool
	texts       []byte
	order       []int32 // the keys by shard
	ends        [shardCount]int32
	claim       claim
	page        page // the unused rest of the last one that its records went to
}

// Reset empties the list.
func (b *KeyList) Reset() {
	b.Keys = b.Keys[:0]
	b.Tallies = b.Tallies[:0]
	b.texts = b.texts[:0]
	for shard := range b.repeats {
		b.repeats[shard] = b.repeats[shard][:0]
		b.repeatTimes[shard] = b.repeatTimes[shard][:0]
	}
	b.hasRepeats = false
}

// A repeat is an occurrence of a key whose record is known.
type repeat struct {
	record address
	line   int32
}

// A Known is a handle on a key that IsRepeat, without its text. It is not 0.
type Known uint64

// Known returns the handle of a key that IsRepeat.
func (k *Key) Known() Known { return Known(shardOf(k.hash)<<addressBits | uint64(k.earlier)) }

func (k Known) shard() uint64 { return uint64(k) >> addressBits % shardCount }

// AddRepeat tallies an occurrence on a line, without its time. It costs much less than Add.
func (b *KeyList) AddRepeat(key Known, line int32) {
	repeats := &b.repeats[key.shard()]
	*repeats = append(*repeats, repeat{addressIn(uint64(key)), line})
	b.hasRepeats = true
}

// AddTimedRepeat is AddRepeat for a table with times.
func (b *KeyList) AddTimedRepeat(key Known, line int32, times record.TimeSpan) {
	b.AddRepeat(key, line)
	all := &b.repeatTimes[key.shard()]
	*all = append(*all, times)
}

// Add appends a copy of a key, and returns its index.
func (b *KeyList) Add(key *Key) int32 {
	start := len(b.texts)
	b.texts = append(b.texts, key.text...)
	b.Keys = append(b.Keys, Key{text: view.String(b.texts[start:]), hash: key.hash, label: key.label})
	return int32(len(b.Keys) - 1)
}

func shardOf(hash uint64) uint64 { return hash % shardCount }

// sortByShard is a counting sort. It is stable, so the first of equal keys stays first.
func (b *KeyList) sortByShard(withRepeats bool) {
	b.ends = [shardCount]int32{}
	for i := range b.Keys {
		if withRepeats || !b.Keys[i].IsRepeat() {
			b.ends[shardOf(b.Keys[i].hash)]++
		}
	}
	var start int32
	for shard, count := range b.ends {
		b.ends[shard] = start
		start += count
	}
	b.order = slices.Grow(b.order[:0], len(b.Keys))[:len(b.Keys)]
	for i := range b.Keys {
		if withRepeats || !b.Keys[i].IsRepeat() {
			end := &b.ends[shardOf(b.Keys[i].hash)]
			b.order[*end] = int32(i)
			*end++
		}
	}
}

func (b *KeyList) inShard(shard int) []int32 {
	if shard == 0 {
		return b.order[:b.ends[0]]
	}
	return b.order[b.ends[shard-1]:b.ends[shard]]
}
