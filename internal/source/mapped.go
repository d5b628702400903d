package source

import (
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"sync"
)

// mappedChunk is large enough to make the release of its pages cheap.
const mappedChunk = 2 << 20

// A mapping is a file in memory. Pages are given back behind the oldest chunk in
// use, so resident memory stays flat.
type mapping struct {
	file   *file
	source *Source
	whole  []byte // from the start of the file, whatever its base

	mu      sync.Mutex
	idle    sync.Cond
	inUse   []int64 // the start of each chunk, in order
	next    int64   // the start of the chunk to come
	freed   int64
	damaged bool
}

// putMapped puts all of a large file but its end, where it may still be growing,
// and returns the offset that it reached.
func (t *text) putMapped(f *file) (reached int64, ok bool) {
	size := int64(t.chunkSize(mappedChunk))
	last := f.size - int64(t.Ahead)
	if last < min(size, streamChunk) {
		return 0, true
	}
	whole, err := mapFile(f.handle, f.base+f.size)
	if err != nil {
		return 0, true // it can still be streamed
	}
	m := &mapping{file: f, source: t.Source, whole: whole}
	m.idle.L = &m.mu
	defer m.close()
	for reached < last && !t.done() && m.claim(reached) {
		from, to := reached, min(reached+size, last)
		start, end := max(from-int64(t.Behind), 0), to+int64(t.Ahead)
		t.layer.seek(to)
		t.put(Chunk{Text: whole[f.base+start : f.base+end], From: int(from - start), To: int(to - start), Offset: start, mapping: m, claim: from})
		reached = to
	}
	return reached, reached == last
}

// claim notes that a chunk is in use, unless the file is known to be damaged.
func (m *mapping) claim(start int64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.damaged {
		m.inUse, m.next = append(m.inUse, start), start
	}
	return !m.damaged
}

// share notes a second use of the newest chunk.
func (m *mapping) share(start int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.inUse = append(m.inUse, start)
}

func (m *mapping) release(start int64) {
	const hugePage = 2 << 20 // the kernel may map that much for one fault
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.Index(m.inUse, start)
	m.inUse = slices.Delete(m.inUse, i, i+1)
	oldest := m.next
	if len(m.inUse) > 0 {
		oldest = m.inUse[0]
	} else {
		m.idle.Signal()
	}
	if upTo := max(m.file.base+oldest-int64(m.source.Behind), 0) &^ (hugePage - 1); upTo > m.freed {
		dropPages(m.whole[m.freed:upTo])
		m.freed = upTo
	}
}

// close waits for the chunks, which need both the mapping and the file.
func (m *mapping) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.inUse) > 0 {
		m.idle.Wait()
	}
	unmapFile(m.whole)
}

// Guard calls read, which may read the chunk's text, and reports whether that was
// sound. It is not if a mapped file changed meanwhile. The chunk has then been
// replaced by what is left of it, so the caller undoes its work and calls Guard again.
func (c *Chunk) Guard(read func()) bool {
	m := c.mapping
	if m == nil {
		read()
		return true
	}
	faulted := faults(read)
	if size, _ := m.file.intact(); !faulted && size >= c.Offset+int64(len(c.Text)) {
		return true
	}
	m.salvage(c)
	return false
}

// faults reports whether read touched a page that the file no longer has.
func faults(read func()) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if failure := recover(); failure != nil {
			if _, faulted = failure.(interface{ Addr() uintptr }); !faulted {
				panic(failure)
			}
		}
	}()
	read()
	return false
}

// salvage reads the chunk again, without the mapping.
func (m *mapping) salvage(c *Chunk) {
	data := make([]byte, len(c.Text))
	n, cause := m.file.ReadAt(data, c.Offset)
	if size, damage := m.file.intact(); damage != nil && size < c.Offset+int64(len(data)) {
		n, cause = min(n, int(max(size-c.Offset, 0))), damage
	} else if errors.Is(cause, io.EOF) {
		cause = errShrank
	}
	c.Text, c.mapping = data[:max(n, c.From)], nil
	if safe := m.source.safeEnd(c.Text, c.From); cause != nil && safe < c.To {
		c.To, c.Err = safe, &Error{Offset: c.Offset + int64(len(c.Text)), InText: true, Cause: WithoutPath(cause)}
		m.mu.Lock()
		m.damaged = true
		m.mu.Unlock()
	}
	m.release(c.claim)
}
