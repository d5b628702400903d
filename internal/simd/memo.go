package simd

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// A Memo knows anchors by the bytes around them: some before, the run, and the byte that ends the run.
//
//	text    200 "https://www.example.org/a"
//	known       "https://www.example.org/
//
// It keeps a value for each, and may forget any. The zero value is empty.
type Memo struct {
	slots  *[memoSlots]memoSlot
	isUsed bool
	Vector bool
}

const (
	// MemoLead is how many bytes before an anchor count.
	MemoLead = 6
	// memoFrame is how many count beside the run.
	memoFrame = MemoLead + RunStart + 1

	memoBits             = 12
	memoSlots            = 1 << memoBits
	memoSeed, memoFactor = 0x1E3779B97F4A7C15, 0x56E8FEB86659FD93
)

// A memoSlot fills one cache line. The kernel depends on its layout.
type memoSlot struct {
	text  [Window - 8]byte
	value uint64
}

// windowAt returns the text around an anchor, or nil if that is too near an end of the text for a Memo.
func windowAt(text []byte, a *Anchor) *[2 * Window]byte {
	start := int(a.At) - MemoLead
	if start < 0 || start+2*Window > len(text) {
		return nil
	}
	return (*[2 * Window]byte)(text[start:])
}

// slotOf hashes a window's first bytes, those of its run and its last ones.
func slotOf(window *[2 * Window]byte, run uint16) uint64 {
	word := func(i uint16) uint64 { return binary.LittleEndian.Uint64(window[i:]) }
	first := word(MemoLead+RunStart) & (1<<uint8(8*run) - 1)
	last := bits.RotateLeft64(word(run+memoFrame-8), 32)
	return (word(0) + first*memoSeed ^ last) * memoFactor >> (64 - memoBits)
}

// Put keeps a value, which is not 0, for the anchors whose surroundings are those of one whose Run is measured.
func (m *Memo) Put(text []byte, a Anchor, value uint64) {
	window := windowAt(text, &a)
	if window == nil || int(a.Run)+memoFrame > len(memoSlot{}.text) {
		return
	}
	if m.slots == nil {
		m.slots = new([memoSlots]memoSlot)
	}
	m.slots[slotOf(window, a.Run)] = memoSlot{text: [Window - 8]byte(window[:]), value: value}
	m.isUsed = true
}

// Clear forgets every anchor.
func (m *Memo) Clear() {
	if m.isUsed {
		clear(m.slots[:])
		m.isUsed = false
	}
}

// Recall sets the Memo of each anchor that it knows. They are in order, and their runs are measured as they were for Put.
func (m *Memo) Recall(text []byte, anchors []Anchor) {
	if !m.isUsed || len(anchors) == 0 {
		return
	}
	isWithinText := windowAt(text, &anchors[0]) != nil && windowAt(text, &anchors[len(anchors)-1]) != nil
	if hasAVX2Kernels && hasVector && m.Vector && isWithinText {
		recallAnchors(m.slots, &text[0], &anchors[0], len(anchors))
		return
	}
	for i := range anchors {
		a := &anchors[i]
		if window := windowAt(text, a); window != nil {
			slot := slotOf(window, a.Run)
			if m.slots[slot].value != 0 && bytes.HasPrefix(m.slots[slot].text[:], window[:a.Run+memoFrame]) {
				a.Memo = uint16(slot + 1)
			}
		}
	}
}

// Value returns what was put for an anchor whose Memo is not 0. No Put may have come since the Recall.
func (m *Memo) Value(a *Anchor) uint64 { return m.slots[(a.Memo-1)%memoSlots].value }
