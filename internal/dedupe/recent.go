package dedupe

const (
	recentSize  = 1 << 13
	recentWords = 6
)

// Recent is one worker's cache of the spellings that it has met, so that a
// repeat costs no lock and no lookup. It may forget any of them.
type Recent struct {
	memos   [recentSize]Memo
	tooLong Memo
}

// A Memo is what is remembered of a spelling. It fills one cache line.
type Memo struct {
	key [recentWords]uint64
	// At is the chunk that it was met in; 0 if it is new.
	At Position
	// Index, Reason and Dropped are the caller's.
	Index   int32
	Reason  uint8
	Dropped bool
}

// Find returns the spelling's Memo, after making room for it if it is new.
func (r *Recent) Find(tag uint8, text []byte) *Memo {
	n := wordsFor(len(text))
	if n > recentWords {
		r.tooLong.At = 0
		return &r.tooLong
	}
	var key [recentWords]uint64
	memo := &r.memos[pack(key[:n], tag, text)%recentSize]
	if !equal(key[:n], memo.key[:]) {
		memo.key, memo.At = key, 0
	}
	return memo
}

// Forget empties the cache.
func (r *Recent) Forget() { clear(r.memos[:]) }
