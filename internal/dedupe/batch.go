package dedupe

import "slices"

// A Batch is the keys of one chunk, in source order. A Table takes them a shard
// at a time, so that each lock is taken once and cache misses overlap.
type Batch struct {
	Items   []Item
	words   []uint64
	order   []int32 // the items by shard
	ends    [shardCount]int32
	scratch []uint64 // for shard.prefetch
}

// An Item is one key of a Batch.
type Item struct {
	// Repeat is set by Table.Probe.
	Repeat bool

	length uint16
	start  uint32
	hash   uint64
}

// Reset empties the batch.
func (b *Batch) Reset() { b.Items, b.words = b.Items[:0], b.words[:0] }

// Add appends a key. Keys with different tags are different.
func (b *Batch) Add(tag uint8, text []byte) {
	text = text[:min(len(text), MaxKey)]
	start, length := len(b.words), wordsFor(len(text))
	b.words = slices.Grow(b.words, max(length, blockWords))[:start+length]
	hash := (*block)(b.words[start:start+blockWords]).pack(tag, text)
	if length > blockWords {
		hash = packRest(b.words[start+blockWords:], text, hash)
	}
	b.Items = append(b.Items, Item{length: uint16(length), start: uint32(start), hash: hash})
}

// Take appends the i-th key of another batch.
func (b *Batch) Take(from *Batch, i int32) {
	item := from.Items[i]
	key := from.key(&item)
	item.start = uint32(len(b.words))
	b.Items, b.words = append(b.Items, item), append(b.words, key...)
}

func (b *Batch) key(item *Item) []uint64 { return b.words[item.start:][:item.length] }

func shardOf(hash uint64) uint64 { return hash % shardCount }

// sortByShard is a counting sort. It is stable, so the first of equal keys stays first.
func (b *Batch) sortByShard() {
	b.ends = [shardCount]int32{}
	for i := range b.Items {
		b.ends[shardOf(b.Items[i].hash)]++
	}
	var start int32
	for shard, count := range b.ends {
		b.ends[shard], start = start, start+count
	}
	b.scratch = slices.Grow(b.scratch[:0], len(b.Items))
	b.order = slices.Grow(b.order[:0], len(b.Items))[:len(b.Items)]
	for i := range b.Items {
		end := &b.ends[shardOf(b.Items[i].hash)]
		b.order[*end] = int32(i)
		*end++
	}
}

func (b *Batch) inShard(shard int) []int32 {
	if shard == 0 {
		return b.order[:b.ends[0]]
	}
	return b.order[b.ends[shard-1]:b.ends[shard]]
}
