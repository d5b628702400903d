package fields

import "bytes"

// A step is some of a shape's text, and the hole after it. It fills one cache line.
type step struct {
	text  [stepSize]byte
	slots Slots // of the hole; at the end, all that the record has
	size  uint32
	next  int32 // the first of the steps that may follow
	other int32 // the next that may stand in this one's place
	kind  holeKind
	_     [8]byte
}

type holeKind uint32

const (
	stringHole holeKind = iota
	literalHole
	noHole // the text goes on in the next step
	endOfRecord
)

const (
	stepSize = 32
	// The indexes of steps.
	noStep, firstStep = 0, 1
	// followMargin is how far past a record a followFunc may read.
	followMargin = 2 * stepSize
)

// A filledHole is where a record has a wanted value.
type filledHole struct{ start, end, step int32 }

// A followFunc follows the steps that fit the record with which text[:size] starts. It returns the last
// one, or noStep if the record fits no shape; how many holes it has written to filled; and the record's end.
//
// It may refuse what the parser takes, such as an exponent, but never the other way round. No hole holds an LF.
type followFunc func(steps []step, text []byte, size int, filled *[mostHoles]filledHole) (last, count, end int)

// followSteps is the followFunc in plain Go.
func followSteps(steps []step, text []byte, size int, filled *[mostHoles]filledHole) (last, count, end int) {
	text = text[:size]
	for i, index := 0, int32(firstStep); index != noStep; {
		s := &steps[index]
		start := i + int(s.size)
		end := notJSON
		switch {
		case start > size || string(text[i:start]) != string(s.text[:s.size]):
		case s.kind == endOfRecord:
			return int(index), count, start
		case s.kind == stringHole:
			end = stringEnd(text, start)
		case s.kind == literalHole:
			end = plainLiteralEnd(text, start)
		case s.kind == noHole:
			end = start
		}
		if end == notJSON || end == size {
			index = s.other
			continue
		}
		if s.slots != 0 {
			filled[count] = filledHole{int32(start), int32(end), index}
			count++
		}
		i, index = end, s.next
	}
	return noStep, 0, 0
}

// stringEnd returns the quote that ends the string whose text starts at start, or notJSON.
func stringEnd(text []byte, start int) int {
	for end := start; ; end++ {
		n := bytes.IndexByte(text[end:], '"')
		if n < 0 || bytes.IndexByte(text[end:end+n], '\n') >= 0 {
			return notJSON
		}
		end += n
		firstBackslash := end
		for firstBackslash > start && text[firstBackslash-1] == '\\' {
			firstBackslash--
		}
		if (end-firstBackslash)%2 == 0 {
			return end
		}
	}
}

// plainLiteralEnd returns the end of true, false, null or a number without an exponent, or notJSON.
func plainLiteralEnd(text []byte, start int) int {
	end := start
	for end < len(text) && ('0' <= text[end] && text[end] <= '9' || text[end] == '-' || text[end] == '.') {
		end++
	}
	if end > start && text[start] != '.' {
		return end
	}
	for _, word := range [...]string{"true", "false", "null"} {
		if bytes.HasPrefix(text[start:], []byte(word)) {
			return start + len(word)
		}
	}
	return notJSON
}
