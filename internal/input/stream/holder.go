package stream

import (
	"io"
	"sync"

	"github.com/domscan/domscan/internal/input/readerr"
)

// MaxHeld is the most text that waits for its checksum. It is the same under any
// memory limit and any number of jobs, since it decides the rows of a corrupt input.
const MaxHeld = 1 << 20

// An Urger is a part whose text may have to be passed on before its end: it has no checksum
// to wait for, or the writer of a live log has flushed it. Its Read must return when that becomes so.
type Urger interface {
	IsUrgent() bool
}

// A Holder reads a part that ends in a checksum, such as a gzip member. Corrupt data decodes to
// names that never were, so it passes on nothing of a small part until that has been verified.
//
// If such a part is corrupt, its text is dropped and the error is a readerr.Withheld. If any
// part is cut short, its text is passed on and the error is a readerr.Unverified.
type Holder struct {
	part     io.Reader
	started  bool
	passedOn bool // some text
	buffer   *heldText
	unread   []byte // of buffer
	end      error
}

// heldText has one byte more, to tell a part that is too large.
type heldText [MaxHeld + 1]byte

var heldTexts = sync.Pool{New: func() any { return new(heldText) }}

// Reset starts to read a part, which must return io.EOF only after its checksum has matched.
func (h *Holder) Reset(part io.Reader) {
	h.Release()
	*h = Holder{part: part}
}

// Release frees the memory of a part that is not read to its end.
func (h *Holder) Release() {
	if h.buffer != nil {
		heldTexts.Put(h.buffer)
	}
	h.buffer = nil
	h.unread = nil
}

// IsHolding reports whether there is text, or may be, that only Read can give.
// Once there is not, the part may be read directly.
func (h *Holder) IsHolding() bool { return !h.started || len(h.unread) > 0 || h.end != nil }

func (h *Holder) Read(p []byte) (int, error) {
	var n int
	switch {
	case !h.started:
		n = h.hold(p)
	case len(h.unread) > 0:
		n = copy(p, h.unread)
		h.unread = h.unread[n:]
	case h.end == nil:
		n, h.end = h.part.Read(p)
	}
	h.passedOn = h.passedOn || n > 0
	if len(h.unread) > 0 {
		return n, nil
	}
	h.Release()
	isCut := readerr.IsTruncation(h.end) && !readerr.IsCleanEOF(h.end)
	if isCut && h.passedOn {
		return n, readerr.Unverified{Cause: h.end}
	}
	return n, h.end
}

// hold reads until the part ends or proves too large, and returns how much of p may be passed on.
// A part that fits in p is not copied.
func (h *Holder) hold(p []byte) int {
	h.started = true
	n := h.fill(p[:min(len(p), MaxHeld+1)])
	size := n
	if size <= MaxHeld && h.mustWait() {
		h.buffer, _ = heldTexts.Get().(*heldText)
		h.unread = h.buffer[:h.fill(h.buffer[:MaxHeld+1-n])]
		size += len(h.unread)
	}
	if size <= MaxHeld && readerr.IsCorruption(h.end) && !h.isUrgent() {
		h.end = readerr.Withheld{Cause: h.end}
		h.unread = nil
		return 0
	}
	return n
}

func (h *Holder) fill(p []byte) (filled int) {
	for filled < len(p) && h.mustWait() {
		var n int
		n, h.end = h.part.Read(p[filled:])
		filled += n
	}
	return filled
}

func (h *Holder) mustWait() bool { return h.end == nil && !h.isUrgent() }

func (h *Holder) isUrgent() bool {
	urger, ok := h.part.(Urger)
	return ok && urger.IsUrgent()
}
