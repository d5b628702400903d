package chunk

import (
	"io"
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input/diskfile"
)

// A Cursor reads a file in order, and can be moved.
type Cursor interface {
	io.Reader
	// MoveTo makes Read go on from offset.
	MoveTo(offset int64)
}

// CutFile is Cut for a text that is a file's own bytes. It maps a large file, to save
// the copy, and moves cursor along. The end, where the file may be growing, is read from cursor.
func (c *Cutter) CutFile(file *diskfile.File, cursor Cursor) error {
	mappedEnd := file.Size() - int64(c.config.Ahead)
	size := int64(c.config.sizeOr(mappedChunkSize))
	isWorthMapping := mappedEnd >= min(size, streamBufferSize)
	if !isWorthMapping {
		return c.Cut(cursor)
	}
	mapping, err := file.Map()
	if err != nil {
		return c.Cut(cursor)
	}
	mapped := newMappedFile(c.config, file, mapping)
	if joined, mayBeJoined := cursor.(JoinedCursor); mayBeJoined {
		mapped.join = &joinSearch{cursor: joined}
	}
	reached := int64(0)
	isDamaged := false
	for reached < mappedEnd && !c.out.done() {
		to, layout := c.nextMappedEnd(mapping, reached, mappedEnd)
		if to == reached {
			break
		}
		next, ok := mapped.chunk(reached, to)
		if !ok {
			isDamaged = true
			break
		}
		next.Layout = layout
		if mapped.join != nil {
			mapped.join.add(&next)
		}
		cursor.MoveTo(to)
		c.out.emit(next)
		reached = to
	}
	mapped.awaitChunks()
	isEnd := false
	if mapped.join != nil {
		reached, isEnd = mapped.join.resume(reached)
	}
	mapping.Unmap()
	if isEnd && !isDamaged {
		cursor.MoveTo(reached)
		_, err := io.Copy(io.Discard, cursor) // which ends at once, and so comes to know why
		return err
	}
	if isDamaged || c.out.done() {
		return nil // no more is wanted, or a chunk has reported the damage
	}
	context := min(reached, int64(c.config.Behind))
	c.offset = reached - context
	c.from = int(context)
	cursor.MoveTo(c.offset)
	return c.Cut(cursor)
}

// nextMappedEnd returns where the chunk at from ends. It is from if the rest must be read
// in order: where the last record starts, or one that is too long, or where the file has shrunk.
func (c *Cutter) nextMappedEnd(mapping *diskfile.Mapping, from, mappedEnd int64) (to int64, layout *fields.Layout) {
	if c.splitter == nil {
		return min(from+int64(c.config.sizeOr(mappedChunkSize)), mappedEnd), nil
	}
	text := mapping.Bytes(from, min(from+maxRecordSize, mappedEnd))
	size := 0
	catchFault(func() {
		size, layout = c.splitter.Split(text, 0, c.limitFor(from, 0, len(text), mappedChunkSize), from, false)
	})
	return from + int64(size), layout
}

// A mappedFile tracks the chunks that lie in a mapping. Pages are given back behind
// the oldest chunk in use, so resident memory stays flat.
type mappedFile struct {
	config  *Config
	file    *diskfile.File
	mapping *diskfile.Mapping
	join    *joinSearch // nil if the text is the whole file

	mu          sync.Mutex
	allReleased sync.Cond
	inUse       []int64 // the start of each chunk, in order
	newest      int64   // the start of the last chunk that was made
	damaged     bool
}

func newMappedFile(config *Config, file *diskfile.File, mapping *diskfile.Mapping) *mappedFile {
	m := &mappedFile{config: config, file: file, mapping: mapping}
	m.allReleased.L = &m.mu
	return m
}

// chunk returns the next chunk, unless the file is known to be damaged.
func (m *mappedFile) chunk(from, to int64) (c Chunk, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.damaged {
		return Chunk{}, false
	}
	m.inUse = append(m.inUse, from)
	m.newest = from
	textStart := max(from-int64(m.config.Behind), 0)
	return Chunk{
		Text:        m.mapping.Bytes(textStart, to+int64(m.config.Ahead)),
		From:        int(from - textStart),
		To:          int(to - textStart),
		Offset:      textStart,
		mapped:      m,
		mappedStart: from,
	}, true
}

// retainNewest notes a second use of the newest chunk.
func (m *mappedFile) retainNewest(start int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.inUse = append(m.inUse, start)
}

func (m *mappedFile) release(start int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.Index(m.inUse, start)
	m.inUse = slices.Delete(m.inUse, i, i+1)
	oldest := m.newest
	if len(m.inUse) > 0 {
		oldest = m.inUse[0]
	} else {
		m.allReleased.Signal()
	}
	m.mapping.DropBefore(oldest - int64(m.config.Behind))
}

func (m *mappedFile) markDamaged() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.damaged = true
}

// awaitChunks waits for those in use, which need both the mapping and the file.
func (m *mappedFile) awaitChunks() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.inUse) > 0 {
		m.allReleased.Wait()
	}
}
