package escape

import "github.com/domscan/domscan/internal/record"

// The debug log of Windows DNS writes a name as a packet holds it, with each label's length before
// it: (3)www(7)example(3)com(0). Where the packet points to an earlier name, the pointer comes
// first: (3)www[C00C](7)example(3)com(0).

const (
	maxLabel     = 63
	pointerBytes = len("[C00C]")
	// maxLabelledName is more than any name takes in this form.
	maxLabelledName = 768
)

// labelLength reads a label's length as a dot, or as a Stop at either end of the name.
// The lengths must be right up to the name's end, so f(1)x is left alone.
func labelLength(text []byte, i int) (Char, bool) {
	length, end := lengthAt(text, i)
	if end == i || !labelsReachRoot(text, i) {
		return Char{}, false
	}
	c := Char{R: Stop, Via: record.DNSLabels, End: end}
	isAfterLabel := followsLabel(text, i)
	if isAfterLabel && length > 0 {
		c.R = '.'
	}
	return c, isAfterLabel || length > 0
}

// lengthAt reads "(7)" or "[C00C](7)" at text[i]. end is i if neither is there.
func lengthAt(text []byte, i int) (length, end int) {
	end = i
	if hasPrefix(text, i, "[C") && hasPrefix(text, i+pointerBytes-1, "]") {
		end += pointerBytes
	}
	if !hasPrefix(text, end, "(") {
		return 0, i
	}
	first := end + len("(")
	for end = first; end < min(len(text), first+len("63")) && isDigit(text[end]); end++ {
		length = length*10 + int(text[end]-'0')
	}
	if end == first || !hasPrefix(text, end, ")") {
		return 0, i
	}
	return length, end + len(")")
}

// labelsReachRoot reports whether text[i:] is labels of the stated lengths up to a "(0)".
func labelsReachRoot(text []byte, i int) bool {
	for limit := i + maxLabelledName; i < limit; {
		length, start := lengthAt(text, i)
		if start == i {
			return false
		}
		if length == 0 {
			return true
		}
		i = labelEnd(text, start)
		if i-start != length {
			return false
		}
	}
	return false
}

// followsLabel reports whether a label and its right length end at text[end].
func followsLabel(text []byte, end int) bool {
	start := end
	for start > max(end-maxLabel, 0) && isLabelByte(text[start-1]) {
		start--
	}
	lengthStart := start - len("(7)")
	if end-start > 9 {
		lengthStart--
	}
	if lengthStart < 0 || start == end {
		return false
	}
	length, labelStart := lengthAt(text, lengthStart)
	return labelStart == start && length == end-start
}

// labelEnd returns the end of the label's bytes at text[i].
func labelEnd(text []byte, i int) int {
	for limit := min(len(text), i+maxLabel); i < limit && isLabelByte(text[i]); {
		i++
	}
	return i
}
