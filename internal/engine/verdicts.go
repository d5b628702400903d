package engine

import (
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// A verdictCache holds one worker's verdicts on the hosts that it has met, as they
// were written, so that a repeat need not be judged again. It may forget any of them.
type verdictCache struct {
	slots    []cachedVerdict
	uncached cachedVerdict // for a host that gets no slot
}

// A cachedVerdict is what became of a written host in a context. It fills one cache line.
type cachedVerdict struct {
	// keyedAt is the chunk among whose keys the host's is; 0 if there is none.
	keyedAt  dedupe.Position
	key      int32 // its index among them
	reason   record.Reason
	isJudged bool
	dropped  bool // by a filter or a gate

	used    bool // since another host last wanted the slot
	context policy.Context
	host    [44]byte // a stored dedupe.Key
}

// newVerdictCache returns a cache of a size that is a power of two.
func newVerdictCache(size int) verdictCache { return verdictCache{slots: make([]cachedVerdict, size)} }

func (c *verdictCache) indexOf(host *dedupe.Key, context policy.Context) uint64 {
	// The offset keeps a host that occurs in URLs and in emails from contending with itself.
	offset := uint64(context.Origin) + uint64(context.Reason)<<2
	return (host.Hash() + 2*offset) & uint64(len(c.slots)-1)
}

// prefetch starts loading a verdict, so that the cache misses of several overlap.
func (c *verdictCache) prefetch(host *dedupe.Key, context policy.Context) {
	simd.Prefetch((*uint64)(&c.slots[c.indexOf(host, context)].keyedAt))
}

// lookUp returns a host's verdict. For a new host that is a blank one, for the caller to fill.
func (c *verdictCache) lookUp(host *dedupe.Key, context policy.Context) *cachedVerdict {
	i := c.indexOf(host, context)
	first := &c.slots[i]
	v := first
	if v.isFor(host, context) {
		v.used = true
		return v
	}
	if v.used { // the slot beside it is tried too, so that two common hosts can share an index
		v = &c.slots[i^1]
		if v.isFor(host, context) {
			v.used = true
			return v
		}
	}
	switch {
	case host.StoredSize() > len(v.host):
		v = &c.uncached
	case v.used: // they get a second chance, or names that occur once would push out the common ones
		first.used = false
		v.used = false
		v = &c.uncached
	default:
		v.context = context
		host.StoreIn(v.host[:])
	}
	v.keyedAt = 0
	v.isJudged, v.dropped = false, false
	return v
}

func (v *cachedVerdict) isFor(host *dedupe.Key, context policy.Context) bool {
	return v.context == context && host.IsStoredIn(view.String(v.host[:]))
}

func (c *verdictCache) forget() { clear(c.slots) }

// isKeyedBy reports whether the host's key is among those of the chunk at a position, or of an earlier one.
func (v *cachedVerdict) isKeyedBy(at dedupe.Position) bool { return v.keyedAt != 0 && v.keyedAt <= at }
