// Package source turns paths into chunks of UTF-8 text: it walks folders, maps or
// streams files, and opens compressed streams and archives by their content.
package source

import (
	"context"
	"io/fs"
	"sync"
	"sync/atomic"

	"golang.org/x/text/encoding"

	"github.com/domscan/domscan/internal/budget"
)

// Config says how inputs are read and cut.
type Config struct {
	ChunkSize int // 0 picks one for each kind of input
	// Behind and Ahead are the context that a chunk must have. No context is needed
	// past an LF for which IsBreak holds, and nothing of interest spans any such byte.
	Behind, Ahead int
	IsBreak       func(text []byte, i int) bool
	WholeLines    bool  // cut only between lines
	Start, End    int64 // the bytes of each text to scan; End 0 is its end

	Globs    Globs
	Skip     []fs.FileInfo     // files that are never read
	Encoding encoding.Encoding // nil tells UTF-8 and UTF-16 apart by content
	MaxDepth int
	MaxRatio int64
	Jobs     int
	Memory   *budget.Budget
}

// A Source reads the inputs of one scan.
type Source struct {
	Config
	ctx        context.Context
	read       atomic.Int64
	speculated chan struct{} // holds a token for each member that is decoded ahead of its turn
	buffers    sync.Pool
}

// New returns a Source that stops reading when ctx is done.
func New(ctx context.Context, config Config) *Source {
	return &Source{Config: config, ctx: ctx, speculated: make(chan struct{}, config.Jobs)}
}

// BytesRead returns how many bytes of the inputs, as they are stored, have been taken.
func (s *Source) BytesRead() int64 { return s.read.Load() }

// A Unit is a part of the inputs that can be read while others are: a file, or an
// entry of a zip file. Each one must be called exactly once.
type Unit func(Sink)

// A Sink takes a Unit's chunks, in order.
type Sink interface {
	// Put takes over a chunk, and must see that it is released. It reports whether to go on.
	Put(Chunk) bool
	// AwaitTurn returns once every earlier Unit has ended.
	AwaitTurn()
}

// A Chunk is a piece of one text, or only an error.
type Chunk struct {
	Source   string // the text's name
	Text     []byte // the chunk with its context
	From, To int    // its own part of Text
	Offset   int64  // of Text[0] in the whole text

	First   bool // a new text starts here
	Outside bool // it comes before Config.Start, and is there for its lines to be counted
	Decoded bool // it took work to produce, so its Unit gains by running ahead
	Live    bool // the input is waiting for more
	// Err is what went wrong after this chunk's text.
	Err *Error

	buffer  *buffer
	mapping *mapping
	claim   int64 // identifies it to its mapping
}

// An Error says what could not be read.
type Error struct {
	Offset int64 // in the text or the archive; -1 if it could not be opened
	InText bool  // Offset is in the chunk's text
	// LineOnly means that one line was lost, and the text goes on.
	LineOnly bool
	Cause    error
}

// Release gives the chunk's memory back. Text must not be used after it.
func (c *Chunk) Release() {
	if c.buffer != nil {
		c.buffer.release()
	}
	if c.mapping != nil {
		c.mapping.release(c.claim)
	}
	c.Text, c.buffer, c.mapping = nil, nil, nil
}

// A buffer is shared by the chunks that were cut from it.
type buffer struct {
	bytes []byte
	users atomic.Int32
	pool  *sync.Pool
}

// streamChunk is small enough to stay in the cache between decoder and lexer.
const streamChunk = 1 << 20

// newBuffer returns a buffer of at least size bytes, with one user.
func (s *Source) newBuffer(size int) *buffer {
	usual := max(min(s.ChunkSize, maxChunk), streamChunk) + s.Behind + s.Ahead
	var b *buffer
	if size > usual {
		b = &buffer{bytes: make([]byte, size)}
	} else if b, _ = s.buffers.Get().(*buffer); b == nil {
		b = &buffer{bytes: make([]byte, usual), pool: &s.buffers}
	}
	b.users.Store(1)
	return b
}

func (b *buffer) release() {
	if b.users.Add(-1) == 0 && b.pool != nil {
		b.pool.Put(b)
	}
}

// maxChunk bounds memory. A larger chunk would gain nothing.
const maxChunk = 8 << 20

func (s *Source) chunkSize(usual int) int {
	if s.ChunkSize > 0 {
		return min(s.ChunkSize, maxChunk)
	}
	return usual
}
