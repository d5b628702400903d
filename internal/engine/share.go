package engine

import (
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/record"
)

// withContext returns the part of a chunk's text that its findings lie in. The whole text may be a far larger buffer.
func withContext(chunk *input.Chunk, config *input.Config) (start, end int) {
	return max(chunk.From-config.Chunks.Behind, 0), min(chunk.To+config.Chunks.Ahead, len(chunk.Text))
}

func sizeWithContext(chunk *input.Chunk, config *input.Config) int {
	start, end := withContext(chunk, config)
	return end - start
}

// shareText points the newest finding, whose text lies at an index of the chunk's, into one copy of
// the chunk. Its own copy and its host are at the end of the store, and only the host stays.
//
// Copies of their own usually take much less than the chunk. But texts can overlap: where URLs
// share a long line, or each lies in the one before, the copies are hundreds of times the chunk.
func (b *batch) shareText(m *column.Match, at int, config *input.Config) {
	start, end := withContext(&b.chunk, config)
	size := len(m.Text)
	isTranscoded := m.Hit.Via&record.Encoded != 0
	if size == 0 || isTranscoded || at < start || at+size > end {
		return
	}
	if len(b.shared) == 0 {
		b.shared = append(b.shared, b.chunk.Text[start:end]...)
	}
	m.Text = b.shared[at-start:][:size]
	hostStart := len(b.store) - len(m.Hit.Host) - size
	b.store = append(b.store[:hostStart], m.Hit.Host...)
	m.Hit.Host = b.store[hostStart:]
}
