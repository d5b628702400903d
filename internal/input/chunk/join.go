package chunk

import (
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/simd"
)

// A mapped text may end before its file does, which its first NUL shows. A search for that ahead of the chunks
// would double a scan's time. So each chunk is searched along with its scan, while it is in the cache, and is then cut if need be.

// A JoinedCursor is the Cursor of such a text.
type JoinedCursor interface {
	Cursor
	// DecidingNUL returns the first one from data[from] on that a text cannot have, or -1. It is safe for concurrent use.
	DecidingNUL(data []byte, from int) int
	// TextEnd returns where a text ends whose first NUL is data[nul], or -1 if it goes on. It is safe for concurrent use.
	TextEnd(data []byte, nul int) int
	// PassNUL says that it does go on.
	PassNUL()
}

// A joinSearch is the state of that search in a mapped file. It is safe for concurrent use.
type joinSearch struct {
	cursor JoinedCursor

	mu      sync.Mutex
	pending []*chunkSearch // in order
	first   *chunkSearch   // that has found a NUL
}

// A chunkSearch is done once, by whoever first needs its result.
type chunkSearch struct {
	once         sync.Once
	chunk        Chunk
	nul, textEnd int64 // in the file, or -1
}

func (s *joinSearch) add(c *Chunk) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.first == nil {
		s.pending = append(s.pending, &chunkSearch{chunk: *c, nul: -1, textEnd: -1})
	}
}

// upTo returns the search that found the first NUL, among those of the chunks that start up to an offset, or nil.
// The chunk that starts just there has none in its first bytes, which number withoutNUL.
func (s *joinSearch) upTo(start int64, withoutNUL int) *chunkSearch {
	for {
		s.mu.Lock()
		first, pending := s.first, slices.Clone(s.pending)
		s.mu.Unlock()
		if first != nil || len(pending) == 0 || pending[0].chunk.mappedStart > start {
			return first
		}
		for _, search := range slices.Backward(pending) { // the latest is in this core's cache
			switch {
			case search.chunk.mappedStart == start:
				search.once.Do(func() { search.run(s.cursor, withoutNUL) })
			case search.chunk.mappedStart < start:
				search.once.Do(func() { search.run(s.cursor, 0) })
			}
		}
		s.settle(start)
	}
}

func (s *joinSearch) settle(start int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.first == nil && len(s.pending) > 0 && s.pending[0].chunk.mappedStart <= start {
		if s.pending[0].nul >= 0 {
			s.first = s.pending[0]
		}
		s.pending = s.pending[1:]
	}
}

// nulReach is how far past its own part a chunk is searched. A text ends less than that before its NUL, and Config.Ahead is more.
const nulReach = 8 << 10

// run finds nothing in a file that has shrunk, which the chunk's Guard reports.
func (s *chunkSearch) run(cursor JoinedCursor, skipped int) {
	c := &s.chunk
	catchFault(func() {
		at := cursor.DecidingNUL(c.Text[:min(c.To+nulReach, len(c.Text))], c.From+skipped)
		if at < 0 {
			return
		}
		s.nul = c.Offset + int64(at)
		if end := cursor.TextEnd(c.Text, at); end >= 0 {
			s.textEnd = c.Offset + int64(end)
		}
	})
}

// Inspect does the search of Text[from:to] now, if that is the next part. It only saves time.
func (c *Chunk) Inspect(from, to int) {
	isNext := c.Offset+int64(from) == c.mappedStart+int64(c.withoutNUL)
	if isNext && c.mapped != nil && c.mapped.join != nil && simd.IndexNUL(c.Text[from:to]) < 0 {
		c.withoutNUL += to - from
	}
}

// cutAtJoin reports whether a mapped chunk had to be cut, since its text ends before its own part does.
func (c *Chunk) cutAtJoin() bool {
	if c.mapped.join == nil || c.From == c.To {
		return false
	}
	found := c.mapped.join.upTo(c.mappedStart, c.withoutNUL)
	if found == nil || found.textEnd < 0 || found.textEnd >= c.Offset+int64(c.To) {
		return false
	}
	c.To = int(max(found.textEnd-c.Offset, int64(c.From)))
	c.Text = c.Text[:c.To]
	return true
}

// resume returns where to read on after the chunks, which reach up to an offset, and reports whether the text ends there.
func (s *joinSearch) resume(reached int64) (offset int64, isEnd bool) {
	switch found := s.upTo(reached, 0); {
	case found == nil:
	case found.textEnd >= 0 && found.textEnd < reached:
		return found.textEnd, true
	case found.textEnd < 0:
		s.cursor.PassNUL()
	}
	return reached, false
}
