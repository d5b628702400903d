// Package budget keeps a scan's memory under one limit, and its open files under the system's.
//
// Memory is of two kinds. What is kept, such as keys and baselines, is reserved in source
// order, so the inputs alone decide whether it fits, and a scan is refused if it does not.
// What is in flight, such as rows that wait their turn, depends on the workers and on timing.
// It is borrowed, which is never refused: whoever would add to it waits until there is room.
package budget

import (
	"fmt"
	"sync/atomic"

	"github.com/dustin/go-humanize"
)

// inFlightShare says that a quarter of the limit may be in flight. As much again may be
// garbage, and the workers have memory of their own.
const inFlightShare = 4

// A Budget counts bytes in use. It is safe for concurrent use.
type Budget struct {
	limit    limit
	reserved atomic.Int64
	borrowed atomic.Int64
}

// New returns a Budget of maxMemory bytes, or of less if a ulimit leaves less. 0 means
// 80% of what the process may use.
func New(maxMemory int64) *Budget { return &Budget{limit: limitFor(maxMemory)} }

// Clone returns a Budget with the same limit, in which as much is reserved.
func (b *Budget) Clone() *Budget {
	clone := &Budget{limit: b.limit}
	clone.reserved.Store(b.Reserved())
	return clone
}

// ResetTo makes a clone of original what it was at first.
func (b *Budget) ResetTo(original *Budget) {
	b.reserved.Store(original.Reserved())
	b.borrowed.Store(0)
}

// Limit returns the limit in bytes.
func (b *Budget) Limit() int64 { return b.limit.bytes }

// Reserved returns the bytes that are kept.
func (b *Budget) Reserved() int64 { return b.reserved.Load() }

// Check is asked before total bytes are kept. It returns an *Error that names the purpose if they are too many.
func (b *Budget) Check(total int64, purpose string) error {
	if total > b.Limit() {
		return &Error{purpose: purpose, limit: b.limit}
	}
	noteKept(total)
	return nil
}

// Reserve keeps n bytes for the named purpose, or returns an *Error.
func (b *Budget) Reserve(n int64, purpose string) error {
	err := b.Check(b.reserved.Add(n), purpose)
	if err != nil {
		b.Release(n)
	}
	return err
}

// Release gives n reserved bytes back.
func (b *Budget) Release(n int64) { b.reserved.Add(-n) }

// Borrow counts n bytes as in flight.
func (b *Budget) Borrow(n int64) { b.borrowed.Add(n) }

// Return gives n borrowed bytes back.
func (b *Budget) Return(n int64) { b.borrowed.Add(-n) }

// HasRoom reports whether more may be put in flight.
func (b *Budget) HasRoom() bool { return b.borrowed.Load() < b.room() }

// CanSpare reports whether n more bytes may go to work that is done ahead of its turn.
// Such work gets half of the room, so that it cannot hold up the work whose turn it is.
func (b *Budget) CanSpare(n int64) bool { return b.borrowed.Load()+n < b.room()/2 }

// room is how much may be in flight. It shrinks to nothing as what is kept nears the limit.
func (b *Budget) room() int64 { return min(b.Limit()/inFlightShare, b.Limit()-b.Reserved()) }

// An Error says that the limit was reached.
type Error struct {
	purpose string
	limit   limit
}

func (e *Error) Error() string {
	return fmt.Sprintf("not enough memory for %s within the limit of %s; raise %s", e.purpose, humanize.IBytes(uint64(e.limit.bytes)), e.limit.setting)
}
