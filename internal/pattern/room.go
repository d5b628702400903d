package pattern

import (
	"math/bits"
	"reflect"
)

// LimitTo makes AddFile ask check, now and then, whether the set may have a size. An error from it ends the reading.
func (s *Set) LimitTo(check func(size int64) error) { s.checkSize = check }

// A room is what a fileReader knows of its set's limit.
type room struct {
	textSize int // of the file, which the set does not count until it has been read
	asked    int
	refusal  error
}

var heldPatternBytes = int(reflect.TypeFor[heldPattern]().Size())

// hasRoomForLine reports whether to read a line. All the cells of one are parsed before any is added.
func (r *fileReader) hasRoomForLine(line string) bool {
	const longLine, growthOfLine = 4 << 10, 10
	if len(line) > longLine {
		return r.hasRoomNow(growthOfLine * len(line))
	}
	return r.hasRoom()
}

// hasRoomIn reports whether to add a pattern to a group. One that is full is copied to a place a quarter larger.
func (r *fileReader) hasRoomIn(g *group) bool {
	if entries := g.names.entries; len(entries) > 0 && len(entries) == cap(entries) {
		return r.hasRoomNow(len(entries) * nameEntryBytes * 5 / 4)
	}
	return r.hasRoom()
}

// hasRoom looks at the size only once in many calls.
func (r *fileReader) hasRoom() bool {
	const interval = 256
	r.room.asked++
	if r.room.asked%interval == 0 {
		return r.hasRoomNow(0)
	}
	return r.room.refusal == nil
}

func (r *fileReader) hasRoomNow(moreBytes int) bool {
	if r.room.refusal == nil {
		r.room.refusal = r.checkSize(0, moreBytes)
	}
	return r.room.refusal == nil
}

// reserve makes room for as many of some names as fit. They may well turn out to be fewer.
func (r *fileReader) reserve(names int) {
	for names > 0 && r.checkSize(names, 0) != nil {
		names = names * 7 / 8
	}
	r.group.reserve(names)
}

// checkSize asks about the size that the set would have if the file ended after some more names and bytes.
func (r *fileReader) checkSize(moreNames, moreBytes int) error {
	if r.set.checkSize == nil {
		return nil
	}
	size := r.room.textSize + moreBytes + moreNames*nameEntryBytes + r.group.names.slotsToCome(moreNames)*slotBytes
	size += (cap(r.suffixWords) + cap(r.routedNames)) * heldPatternBytes
	if r.group != r.set.common() {
		size += r.group.size()
	}
	return r.set.checkSize(r.set.Size() + int64(size))
}

// slotsToCome returns how many slots the next update would add, after some more entries.
func (x *nameIndex) slotsToCome(moreEntries int) int {
	needed := 2 * (len(x.entries) + moreEntries)
	if needed <= len(x.slots) {
		return 0
	}
	return 1<<bits.Len(uint(needed-1)) - len(x.slots)
}
