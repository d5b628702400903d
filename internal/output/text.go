package output

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// printableBut returns the set of the printable ASCII bytes, without the given ones.
func printableBut(special string) *simd.Set {
	var members []byte
	for c := byte(' '); c <= '~'; c++ {
		if strings.IndexByte(special, c) < 0 {
			members = append(members, c)
		}
	}
	return simd.NewSet(string(members), simd.Enabled())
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
	case cell.Verbatim:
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
