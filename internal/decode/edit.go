package decode

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// An Edit puts a few bytes, or none, in the place of text[Start:End].
type Edit struct {
	Start, End int32
	Via        record.Via
	size       uint8
	bytes      [maxEditSize]byte
}

const maxEditSize = 7

// Bytes that stand for what is no character.
const (
	// Divider is a control character that only ends a word, such as a move of the cursor.
	Divider = '\x1f'
	// Unknown is an Unreadable character. No valid UTF-8 has this byte.
	Unknown = 0xFF
	// Barrier divides the stretches of a View that were not next to each other. No layer spans it.
	Barrier = '\x7f'
)

// Bytes returns what the edit puts in.
func (e *Edit) Bytes() []byte { return e.bytes[:e.size] }

// is reports whether the edit puts in just c.
func (e *Edit) is(c byte) bool { return e.size == 1 && e.bytes[0] == c }

// Removal returns the edit that drops text[start:end].
func Removal(start, end int, via record.Via) Edit {
	return Edit{Start: int32(start), End: int32(end), Via: via}
}

// ByteEdit returns the edit that puts c in the place of text[start:end].
func ByteEdit(start, end int, via record.Via, c byte) Edit {
	return Edit{Start: int32(start), End: int32(end), Via: via, size: 1, bytes: [maxEditSize]byte{c}}
}

func runeEdit(start, end int, via record.Via, r rune) Edit {
	e := Removal(start, end, via)
	e.size = uint8(utf8.EncodeRune(e.bytes[:], r))
	return e
}

// textEdit takes a text of maxEditSize at most.
func textEdit(start, end int, via record.Via, text string) Edit {
	e := Removal(start, end, via)
	e.size = uint8(copy(e.bytes[:], text))
	return e
}
