package decode

import (
	"slices"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// The debug log of Windows DNS writes a name as a packet holds it, with each label's length before
// it: (3)www(7)example(3)com(0). Where the packet points to an earlier name, the pointer comes
// first: (3)www[C00C](7)example(3)com(0). The lengths must be right, so f(1)x(0) is left alone.
var dnsLabelsLayer = Layer{
	Via:      record.DNSLabels,
	Openings: []Opening{{First: "(", Second: "0", Third: ")"}},
	Escape:   readDNSLabels,
}

const (
	maxLabel     = 63
	mostLabels   = 127
	pointerBytes = len("[C00C]")
)

// readDNSLabels goes back from the "(0)". Each length becomes a dot, or a Divider at either end.
func readDNSLabels(edits []Edit, text []byte, at int) []Edit {
	first := len(edits)
	start, end := withPointer(text, at), at+len("(0)")
	for range mostLabels {
		label := runStart(text, start, maxLabel, isLabelByte)
		lengthStart, length := lengthBefore(text, label)
		if length == 0 || length != start-label {
			break
		}
		edits = append(edits, ByteEdit(start, end, record.DNSLabels, '.'))
		start, end = withPointer(text, lengthStart), label
	}
	if len(edits) == first || !hasPrefix(text, at, "(0)") {
		return edits[:first]
	}
	edits[first] = ByteEdit(int(edits[first].Start), int(edits[first].End), record.DNSLabels, Divider)
	edits = append(edits, ByteEdit(start, end, record.DNSLabels, Divider))
	slices.Reverse(edits[first:])
	return edits
}

// lengthBefore reads the "(7)" that ends at text[end]. length is 0 if there is none.
func lengthBefore(text []byte, end int) (start, length int) {
	if byteAt(text, end-1) != ')' {
		return end, 0
	}
	first := runStart(text, end-1, len("63"), ascii.IsDigit)
	if byteAt(text, first-1) != '(' {
		return end, 0
	}
	return first - 1, int(number(text, first, end-1-first, 10))
}

// withPointer returns the start of the pointer that ends at text[i], or i.
func withPointer(text []byte, i int) int {
	if start := i - pointerBytes; hasPrefix(text, start, "[C") && text[i-1] == ']' && number(text, start+len("["), len("C00C"), 16) != notANumber {
		return start
	}
	return i
}
