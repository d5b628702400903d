package chunk

import (
	"sync"
	"sync/atomic"
)

// A buffer is shared by the chunks that were cut from it.
type buffer struct {
	bytes []byte
	users atomic.Int32
	free  func() // nil if it is too large to be worth keeping
}

func (b *buffer) retain() { b.users.Add(1) }

func (b *buffer) release() {
	users := b.users.Add(-1)
	if users == 0 && b.free != nil {
		b.free()
	}
}

// A bufferPool reuses buffers of one size.
type bufferPool struct {
	size int
	free sync.Pool
}

// get returns a buffer of at least minSize bytes, with one user.
func (p *bufferPool) get(minSize int) *buffer {
	b := p.unused(minSize)
	b.users.Store(1)
	return b
}

func (p *bufferPool) unused(minSize int) *buffer {
	if minSize > p.size {
		return &buffer{bytes: make([]byte, minSize)}
	}
	if b, ok := p.free.Get().(*buffer); ok {
		return b
	}
	b := &buffer{bytes: make([]byte, p.size)}
	b.free = func() { p.free.Put(b) }
	return b
}
