package dedupe

import (
	"math/bits"
	"sync"
)

// A Usage sums up some keys. What a table has really allocated depends on the hash seeds and
// on how far workers have run ahead, so a limit is held against this, which depends only on the keys.
type Usage struct{ keys, words int64 }

// Plus returns the sum.
func (u Usage) Plus(other Usage) Usage { return Usage{u.keys + other.keys, u.words + other.words} }

func (u Usage) negated() Usage { return Usage{-u.keys, -u.words} }

// Bytes returns the memory of a table that has only these keys, spread evenly over its shards.
func (u Usage) Bytes() int64 {
	if u.keys == 0 {
		return 0
	}
	leastSlots := (4*u.keys + 2) / 3 // see isCrowdedBy, which keeps up to half a MiB more in a small table
	slots := int64(1) << bits.Len64(uint64(leastSlots-1))
	return wordSize * (u.words + slots)
}

// UsageOf returns that of one key.
func (t *Table) UsageOf(e Entry) Usage {
	return t.usageOf(&Key{text: string(t.Text(e))})
}

func (t *Table) usageOf(key *Key) Usage { return Usage{1, int64(t.header + key.storedWords())} }

// TakeFirsts returns the Usage of the keys that are first at a position, and forgets it.
// Every chunk up to the position must have been entered.
func (t *Table) TakeFirsts(at Position) Usage {
	t.firsts.mu.Lock()
	defer t.firsts.mu.Unlock()
	usage := t.firsts.at[at]
	delete(t.firsts.at, at)
	return usage
}

// A ledger holds, for each position that has not been taken, the keys that are first at it so far.
type ledger struct {
	mu sync.Mutex
	at map[Position]Usage
}

// A claim is the keys that one call of Enter made first at its position.
type claim struct {
	added Usage
	taken map[Position]Usage // from later chunks, which had entered them already
}

func (c *claim) take(from Position, key Usage) {
	if c.taken == nil {
		c.taken = map[Position]Usage{}
	}
	c.taken[from] = c.taken[from].Plus(key)
}

// post enters a claim, and empties it. Claims may come in any order.
func (l *ledger) post(c *claim, at Position) {
	if c.added.keys == 0 && len(c.taken) == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	won := c.added
	for from, usage := range c.taken {
		l.at[from] = l.at[from].Plus(usage.negated())
		won = won.Plus(usage)
	}
	l.at[at] = l.at[at].Plus(won)
	c.added = Usage{}
	clear(c.taken)
}
