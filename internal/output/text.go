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
	const firstBidiControl, lineSeparator, paragraphSeparator = '\u061c', '\u2028', '\u2029'
	if r < firstBidiControl {
		return unicode.IsControl(r)
	}
	return unicode.Is(unicode.Bidi_Control, r) || r == lineSeparator || r == paragraphSeparator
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

func visible(text string) string { return string(AppendVisible(nil, text)) }

func visibleCell(cell *record.Cell) string { return string(appendVisibleCell(nil, cell)) }

// whyItFails completes a sentence that starts with a host.
func whyItFails(gate record.Gate, pattern string) string {
	switch gate {
	case record.DenyGate:
		return "is denied by the pattern " + pattern
	case record.AllowGate:
		return "matches no allowed pattern"
	}
	return "is not in the baseline"
}
