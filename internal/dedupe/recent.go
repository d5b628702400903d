package dedupe

import "github.com/domscan/domscan/internal/simd"

// recentSize memos take 2 MiB, of which only the pages in use are resident.
const recentSize = 1 << 15

// Recent is one worker's cache of the spellings that it has met, so that a
// repeat costs no lock and no lookup. It may forget any of them.
//
// Spellings are looked up in groups, so that their cache misses overlap: Ask for
// each, then take each one's Memo in turn.
type Recent struct {
	memos   [recentSize]Memo
	passing Memo // for a spelling that is not kept
	asked   [Group]struct {
		key  block
		slot uint64
	}
}

// Group is the most spellings that can be asked for at once.
const Group = 64

// A Memo is what is remembered of a spelling. It fills one cache line.
type Memo struct {
	key block
	// At is the chunk that it was met in; 0 if it is new.
	At Position
	// Index, Reason and Dropped are the caller's.
	Index   int32
	Reason  uint8
	Dropped bool
	used    bool // since something last wanted its place
}

// Ask sets the i-th spelling of a group.
func (r *Recent) Ask(i int, tag uint8, text []byte) {
	a := &r.asked[i%Group]
	a.slot = a.key.pack(tag, text[:min(len(text), blockBytes+1)])
	simd.Prefetch(&r.memos[a.slot%recentSize].key[0])
}

// Memo returns the i-th spelling's Memo, after making room for it if it is new.
func (r *Recent) Memo(i int) *Memo {
	a := &r.asked[i%Group]
	memo := &r.memos[a.slot%recentSize]
	if memo.key.equals(&a.key) {
		memo.used = true
		return memo
	}
	// A memo that is in use gets a second chance, or names that occur once would push out the common ones.
	if memo.used || uint16(a.key[0]) > blockBytes {
		memo.used, r.passing.At = false, 0
		return &r.passing
	}
	memo.key, memo.At = a.key, 0
	return memo
}

// Forget empties the cache.
func (r *Recent) Forget() { clear(r.memos[:]) }
