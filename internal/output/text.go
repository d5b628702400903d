package output

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// A byteSet is the bytes that a format must look at before it copies a text.
type byteSet [256]uint8

// newByteSet returns the members, the control bytes, and the bytes past ASCII.
func newByteSet(members string) (set *byteSet) {
	set = new(byteSet)
	for c := range set {
		if c < ' ' || c >= 0x7F {
			set[c] = 1
		}
	}
	for _, c := range []byte(members) {
		set[c] = 1
	}
	return set
}

func (set *byteSet) foundIn(text string) bool {
	var found uint8
	for ; len(text) >= 4; text = text[4:] {
		found |= set[text[0]] | set[text[1]] | set[text[2]] | set[text[3]]
	}
	for i := range len(text) {
		found |= set[text[i]]
	}
	return found != 0
}

// isUnsafe reports whether a terminal would obey r, or reorder text because of it.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r >= 0x061C && (unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029')
}

// AppendVisible appends text as valid UTF-8, with control and bidirectional characters spelled out.
func AppendVisible(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case !isUnsafe(r):
			dst = utf8.AppendRune(dst, r)
		case r < utf8.RuneSelf:
			dst = fmt.Appendf(dst, `\x%02x`, r)
		default:
			dst = fmt.Appendf(dst, `\u%04x`, r)
		}
	}
	return dst
}

func appendVisibleCell(dst []byte, cell *record.Cell) []byte {
	switch {
	case cell.IsNumber:
		return strconv.AppendInt(dst, cell.Number, 10)
	case cell.Plain:
		return append(dst, cell.Text...)
	}
	return AppendVisible(dst, cell.Text)
}

// appendVisibleCells appends a row as a line of cells between tabs.
func appendVisibleCells(dst []byte, row *record.Row, columns []record.Column) []byte {
	for _, c := range columns {
		dst = append(appendVisibleCell(dst, &row.Cells[c]), '\t')
	}
	dst[len(dst)-1] = '\n'
	return dst
}
