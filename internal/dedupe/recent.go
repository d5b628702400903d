package dedupe

import (
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// Recent is one worker's cache of the spellings that it has met, so that a
// repeat need not be judged again. It may forget any of them.
type Recent struct {
	memos   []Memo
	passing Memo // for a spelling that is not kept
}

// NewRecent returns a cache of a size that is a power of two.
func NewRecent(size int) *Recent { return &Recent{memos: make([]Memo, size)} }

// A Memo is what is remembered of a spelling in a context. It fills one cache line.
type Memo struct {
	// At is the chunk that it was met in; 0 if it is new.
	At Position
	// Index, Reason and Dropped are the caller's.
	Index   int32
	Reason  uint8
	Dropped bool

	used    bool // since something last wanted its place
	context uint8
	stored  [48]byte
}

func (r *Recent) place(spelling *Key, context uint8) *Memo {
	return &r.memos[(spelling.hash+uint64(context))&uint64(len(r.memos)-1)]
}

// Expect starts loading a Memo, so that the cache misses of several overlap.
func (r *Recent) Expect(spelling *Key, context uint8) {
	simd.Prefetch((*uint64)(&r.place(spelling, context).At))
}

// Memo returns a spelling's Memo, after making room for it if it is new.
func (r *Recent) Memo(spelling *Key, context uint8) *Memo {
	memo := r.place(spelling, context)
	if memo.context == context && spelling.isStoredIn(view.String(memo.stored[:])) {
		memo.used = true
		return memo
	}
	// A memo that is in use gets a second chance, or names that occur once would push out the common ones.
	if memo.used || labelSize+len(spelling.text) > len(memo.stored) {
		memo.used, r.passing.At = false, 0
		return &r.passing
	}
	memo.At, memo.context = 0, context
	spelling.storeIn(memo.stored[:])
	return memo
}

// Forget empties the cache.
func (r *Recent) Forget() { clear(r.memos) }
