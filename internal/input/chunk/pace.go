package chunk

import "sync/atomic"

// A Pace sizes chunks by what they yield. A dense text gets small ones, so that what is copied out of
// a chunk is still in the cache when it is used, and its memory is used again. It is safe for concurrent use.
type Pace struct{ size atomic.Int64 }

const (
	// usualYield is how many findings a chunk should have.
	usualYield = 3000
	// leastPaced is the size of the first chunks, and the smallest: what a chunk costs does not count beside it.
	leastPaced = 128 << 10
)

// Note takes the size of a chunk that was scanned, and how many findings it had.
func (p *Pace) Note(size, findings int) {
	if size >= leastPaced/2 { // a smaller one says little
		p.size.Store(min(int64(size)*usualYield/int64(findings+1), 2*max(p.size.Load(), leastPaced), maxChunkSize))
	}
}

// limit returns the size of the next chunk, at most the usual one. A nil Pace sets no limit.
func (p *Pace) limit(usual int) int {
	if p == nil {
		return usual
	}
	return min(max(int(p.size.Load())/leastPaced*leastPaced, leastPaced), usual)
}
