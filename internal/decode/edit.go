package decode

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// An Edit puts a few bytes, or none, in the place of text[Start:End].
type Edit struct {
	Start, End int32
	Via        record.Via
	// packed has the bytes, and above them their count. So the compiler keeps an Edit in registers, which it would not do with an array.
	packed uint64
}

const (
	maxEditSize = 7
	sizeShift   = 8 * maxEditSize
)

// Bytes that stand for what is no character.
const (
	// Divider is a control character that only ends a word, such as a move of the cursor.
	Divider = '\x1f'
	// Unknown is an Unreadable character. No valid UTF-8 has this byte.
	Unknown = 0xFF
	// Barrier divides the stretches of a View that were not next to each other. No layer spans it.
	Barrier = '\x7f'
)

// Size returns how many bytes the edit puts in.
func (e Edit) Size() int { return int(e.packed >> sizeShift) }

// First returns the first of them, or 0.
func (e Edit) First() byte { return byte(e.packed) }

// Last returns the last of them, or 0.
func (e Edit) Last() byte { return byte(e.packed >> (8 * max(e.Size()-1, 0))) }

// AppendTo appends them.
func (e Edit) AppendTo(dst []byte) []byte {
	return binary.LittleEndian.AppendUint64(dst, e.packed)[:len(dst)+e.Size()]
}

// Removal returns the edit that drops text[start:end].
func Removal(start, end int, via record.Via) Edit {
	return Edit{Start: int32(start), End: int32(end), Via: via}
}

// ByteEdit returns the edit that puts c in the place of text[start:end].
func ByteEdit(start, end int, via record.Via, c byte) Edit {
	return Edit{Start: int32(start), End: int32(end), Via: via, packed: 1<<sizeShift | uint64(c)}
}

func runeEdit(start, end int, via record.Via, r rune) Edit {
	if r < utf8.RuneSelf {
		return ByteEdit(start, end, via, byte(r))
	}
	return textEdit(start, end, via, string(r))
}

// textEdit takes a text of maxEditSize at most.
func textEdit(start, end int, via record.Via, text string) Edit {
	e := Removal(start, end, via)
	e.packed = uint64(len(text)) << sizeShift
	for i := range len(text) {
		e.packed |= uint64(text[i]) << (8 * i)
	}
	return e
}

// BarrierAt returns the edit that puts in a Barrier. It has an LF, at which a look along a line stops.
func BarrierAt(at int) Edit {
	return Edit{Start: int32(at), End: int32(at), packed: 3<<sizeShift | Barrier<<16 | '\n'<<8 | Barrier}
}
