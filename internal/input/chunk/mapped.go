package chunk

import (
	"io"
	"slices"
	"sync"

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
	if c.config.WholeLines || !isWorthMapping {
		return c.Cut(cursor)
	}
	mapping, err := file.Map()
	if err != nil {
		return c.Cut(cursor)
	}
	mapped := newMappedFile(c.config, file, mapping)
	reached := int64(0)
	for reached < mappedEnd && !c.out.done() {
		to := min(reached+size, mappedEnd)
		next, ok := mapped.chunk(reached, to)
		if !ok {
			break
		}
		cursor.MoveTo(to)
		c.out.emit(next)
		reached = to
	}
	mapped.close()
	if reached < mappedEnd {
		return nil // no more is wanted, or a chunk has reported the damage
	}
	context := min(reached, int64(c.config.Behind))
	c.offset = reached - context
	c.from = int(context)
	cursor.MoveTo(c.offset)
	return c.Cut(cursor)
}

// A mappedFile tracks the chunks that lie in a mapping. Pages are given back behind
// the oldest chunk in use, so resident memory stays flat.
type mappedFile struct {
	config  *Config
	file    *diskfile.File
	mapping *diskfile.Mapping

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

// close waits for the chunks, which need both the mapping and the file.
func (m *mappedFile) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.inUse) > 0 {
		m.allReleased.Wait()
	}
	m.mapping.Unmap()
}
