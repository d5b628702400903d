package chunk

import (
	"bytes"

	"github.com/domscan/domscan/internal/fields"
)

// Config says how texts are cut.
type Config struct {
	Size int   // of a chunk's own part; 0 picks one for each kind of input
	Pace *Pace // if set, it lowers the size that is picked
	// Behind and Ahead are the context that a chunk must have. No context is needed
	// past an LF for which IsBreak holds, and nothing of interest spans any such byte.
	Behind, Ahead int
	IsBreak       func(text []byte, i int) bool
	// Records, if set, says what a record is, and texts are cut only between those.
	Records    *fields.Query
	Start, End int64 // the bytes of each text to scan; End 0 is its end
}

const (
	// streamBufferSize is small enough to stay in the cache between decoder and lexer.
	streamBufferSize = 1 << 20
	// streamChunkSize lets a usual buffer, with its context, become one chunk.
	streamChunkSize = 2 * streamBufferSize
	// mappedChunkSize is large enough to make the release of its pages cheap.
	mappedChunkSize = 2 << 20
	// maxChunkSize bounds memory. A larger chunk would gain nothing.
	maxChunkSize = 8 << 20
)

func (c *Config) sizeOr(usual int) int {
	if c.Size > 0 {
		return min(c.Size, maxChunkSize)
	}
	return c.Pace.limit(usual)
}

// scannableEnd returns how much of data can be scanned whatever follows it. It is at least from.
func (c *Config) scannableEnd(data []byte, from int) int {
	withContext := max(len(data)-c.Ahead, from)
	for searchEnd := len(data); searchEnd > withContext; {
		lineFeed := withContext + bytes.LastIndexByte(data[withContext:searchEnd], '\n')
		if lineFeed >= withContext && c.IsBreak(data, lineFeed) {
			return lineFeed + 1
		}
		searchEnd = lineFeed
	}
	return withContext
}

// endBeforeDamage returns how much of data can be scanned if what followed it is lost.
func (c *Config) endBeforeDamage(data []byte, from int) int {
	end := c.scannableEnd(data, from)
	if c.Records != nil {
		return lastLineStart(data[:end], from)
	}
	const lookahead = 1 // the lexer may look at one byte after a break
	for i := len(data) - 1 - lookahead; i > end; i-- {
		if c.IsBreak(data, i) {
			return i
		}
	}
	return end
}

// lineEnd returns the index after the first LF in text[from:], or len(text).
func lineEnd(text []byte, from int) int {
	n := bytes.IndexByte(text[from:], '\n')
	if n < 0 {
		return len(text)
	}
	return from + n + 1
}

// lastLineStart returns the index after the last LF in text[from:], or from.
func lastLineStart(text []byte, from int) int {
	return from + bytes.LastIndexByte(text[from:], '\n') + 1
}
