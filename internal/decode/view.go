package decode

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/record"
)

// A View is a text with a layer undone. It maps its positions to those of the text as it
// was written, which is a View without a Parent.
type View struct {
	Text   []byte
	Parent *View
	pieces []piece
}

// A piece is a stretch of a View's text, which ends at end, and where that was in the parent.
// Positions within it are mapped in proportion, so one piece serves a copy or a whole run of base64.
type piece struct {
	end      int32
	from, to int32
	via      record.Via // 0 for a copy
}

// Reset empties the view, to be filled from a parent.
func (v *View) Reset(parent *View) {
	v.Parent = parent
	v.Text = v.Text[:0]
	v.pieces = v.pieces[:0]
}

// endPiece says that the bytes since the last piece came from the parent's Text[from:to].
func (v *View) endPiece(from, to int, via record.Via) {
	v.pieces = append(v.pieces, piece{end: int32(len(v.Text)), from: int32(from), to: int32(to), via: via})
}

// Copy appends the parent's Text[from:to].
func (v *View) Copy(from, to int) {
	if from < to {
		v.Text = append(v.Text, v.Parent.Text[from:to]...)
		v.endPiece(from, to, 0)
	}
}

// Put appends what an edit of the parent's text puts in.
func (v *View) Put(e Edit) {
	v.Text = e.AppendTo(v.Text)
	v.endPiece(int(e.Start), int(e.End), e.Via)
}

// Decode appends the parent's Text[from:to] with some edits, which lie there in order.
func (v *View) Decode(from, to int, edits []Edit) {
	for i := range edits {
		v.Copy(from, int(edits[i].Start))
		v.Put(edits[i])
		from = int(edits[i].End)
	}
	v.Copy(from, to)
}

// pieceAt returns the index of the piece that holds Text[i].
func (v *View) pieceAt(i int) int {
	low, high := 0, len(v.pieces)
	for low < high {
		middle := (low + high) / 2
		if int(v.pieces[middle].end) > i {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// startOf returns where a piece starts in Text.
func (v *View) startOf(index int) int {
	if index == 0 {
		return 0
	}
	return int(v.pieces[index-1].end)
}

// scale returns offset*to/from, rounded down or up.
func scale(offset, from, to int, roundsUp bool) int {
	switch {
	case from == to:
		return offset
	case roundsUp:
		return int((int64(offset)*int64(to) + int64(from) - 1) / int64(from))
	}
	return int(int64(offset) * int64(to) / int64(from))
}

// startInParent returns where Text[i] starts in the parent.
func (v *View) startInParent(i int) int {
	index := v.pieceAt(i)
	if index == len(v.pieces) {
		return int(v.pieces[index-1].to)
	}
	p, start := &v.pieces[index], v.startOf(index)
	return int(p.from) + scale(i-start, int(p.end)-start, int(p.to-p.from), false)
}

// endInParent returns where Text[i-1] ends in the parent.
func (v *View) endInParent(i int) int {
	if i == 0 {
		return int(v.pieces[0].from)
	}
	index := v.pieceAt(i - 1)
	p, start := &v.pieces[index], v.startOf(index)
	return int(p.from) + scale(i-start, int(p.end)-start, int(p.to-p.from), true)
}

// Start returns where what starts at Text[i] starts in the text as written.
func (v *View) Start(i int) int {
	for ; v.Parent != nil; v = v.Parent {
		i = v.startInParent(i)
	}
	return i
}

// End returns where what ends before Text[i] ends in the text as written.
func (v *View) End(i int) int {
	for ; v.Parent != nil; v = v.Parent {
		i = v.endInParent(i)
	}
	return i
}

// Index returns the first byte of Text that was written at or after a position.
func (v *View) Index(written int) int {
	if v.Parent == nil {
		return written
	}
	inParent := v.Parent.Index(written)
	low, high := 0, len(v.pieces)
	for low < high {
		middle := (low + high) / 2
		if int(v.pieces[middle].to) > inParent {
			high = middle
		} else {
			low = middle + 1
		}
	}
	start := v.startOf(low)
	if low == len(v.pieces) || inParent <= int(v.pieces[low].from) {
		return start
	}
	p := &v.pieces[low]
	return start + scale(inParent-int(p.from), int(p.to-p.from), int(p.end)-start, true)
}

// Via returns the ways in which Text[start:end] was written, with those of what was dropped within it.
func (v *View) Via(start, end int) (via record.Via) {
	for ; v.Parent != nil && start < end; v = v.Parent {
		for index := v.pieceAt(start); index < len(v.pieces) && v.startOf(index) < end; index++ {
			via |= v.pieces[index].via
		}
		start, end = v.startInParent(start), v.endInParent(end)
	}
	return via
}

// OwnVia returns the way in which a run was encoded.
func (v *View) OwnVia() record.Via { return v.pieces[0].via }

// Clone returns a view that stays as it is when v or its parents are used again. Only its own Text is kept.
func (v *View) Clone() *View {
	clone := v.cloneMap()
	clone.Text = bytes.Clone(v.Text)
	return clone
}

func (v *View) cloneMap() *View {
	if v.Parent == nil {
		return &View{}
	}
	return &View{Parent: v.Parent.cloneMap(), pieces: slices.Clone(v.pieces)}
}

// Shift returns how much later Text[start:end] was written. ok is false unless it was written just as it is.
func (v *View) Shift(start, end int) (shift int, ok bool) {
	for ; v.Parent != nil; v = v.Parent {
		index := v.pieceAt(start + shift)
		if index == len(v.pieces) || v.pieces[index].via != 0 || int(v.pieces[index].end) < end+shift {
			return 0, false
		}
		p := &v.pieces[index]
		if isCopy := int(p.to-p.from) == int(p.end)-v.startOf(index); !isCopy {
			return 0, false
		}
		shift += int(p.to - p.end)
	}
	return shift, true
}
