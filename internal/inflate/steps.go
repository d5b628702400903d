package inflate

import "encoding/binary"

// A fastLoop takes steps while hasMargins holds, which it must at first. It stops before any step that
// is rare or invalid, and may stop before others.
type fastLoop[T cell] func(t *tables, in *bitReader, out *output[T])

// The margins let a step read and write in whole words and vectors without a check.
const (
	inputMargin  = 24
	outputMargin = 2 + maxMatch + 2*copyStride
	tokenMargin  = 1 + maxMatch/copyStride

	// copyStride is how many cells the assembly copies at once.
	copyStride = 64
)

func hasMargins[T cell](in *bitReader, out *output[T]) bool {
	return in.pos>>3+inputMargin <= len(in.data) && out.hasRoom(outputMargin, tokenMargin)
}

// kernels are the loops that have a twin in assembly.
type kernels struct {
	decode fastLoop[uint8]  // for an output without tokens
	record fastLoop[uint16] // for one with tokens
	// replay writes the text of the tokens to text[at:], and returns its end. The text must
	// have a window before it and outputMargin after it.
	replay func(tokens []token, text []byte, at int) int
}

var portableKernels = kernels{decode: decodeSteps, record: recordSteps, replay: replayTokens}

// decodeSteps is kernels.decode in Go. Unlike the assembly it takes a branch for each match, which needs fewer instructions.
func decodeSteps(t *tables, in *bitReader, out *output[uint8]) {
	data, pos, text, filled := in.data, in.pos, out.cells, out.filled
	lastPos, lastFilled := 8*(len(data)-inputMargin), len(text)-outputMargin
	s := t.step(wordAt(data, pos))
	for pos <= lastPos && filled <= lastFilled {
		// The next step is looked up in what is left of this word, so as not to wait for a load.
		rest := wordAt(data, pos) >> s.size()
		binary.LittleEndian.PutUint16(text[filled:], s.literals())
		if s&noMatch != 0 {
			pos += s.size()
			filled += s.literalCount()
			s = t.step(rest)
			continue
		}
		distance, distanceSize := t.distance(rest)
		matchAt := filled + s.literalCount()
		if s&rareStep != 0 || distance == 0 || distance > matchAt {
			break
		}
		pos += s.size() + distanceSize
		filled = matchAt + s.length()
		s = t.step(rest >> (distanceSize & 63))
		copyMatch(text, matchAt, distance, filled)
	}
	in.pos = pos
	out.filled = filled
}

// recordSteps is kernels.record in Go.
func recordSteps(t *tables, in *bitReader, out *output[uint16]) {
	data, pos, cells, filled, tokens := in.data, in.pos, out.cells, out.filled, out.tokens
	lastPos, lastFilled := 8*(len(data)-inputMargin), len(cells)-outputMargin
	for pos <= lastPos && filled <= lastFilled && len(tokens) < cap(tokens) {
		input := wordAt(data, pos)
		s := t.step(input)
		cells[filled+1] = s.literals() >> 8
		cells[filled] = s.literals() & 0xff
		next := token{literalCount: uint8(s.literalCount()), literals: s.literals(), distance: idleDistance}
		matchAt := filled + s.literalCount()
		if s&noMatch == 0 {
			distance, distanceSize := t.distance(input >> s.size())
			if s&rareStep != 0 || distance == 0 || distance > matchAt {
				break
			}
			pos += distanceSize
			next.distance = uint16(distance)
			next.length = uint16(s.length())
			copyMatch(cells, matchAt, distance, matchAt+s.length())
		}
		pos += s.size()
		filled = matchAt + int(next.length)
		tokens = append(tokens, next)
	}
	in.pos = pos
	out.filled = filled
	out.tokens = tokens
}

func replayTokens(tokens []token, text []byte, at int) int {
	for _, t := range tokens {
		binary.LittleEndian.PutUint16(text[at:], t.literals)
		matchAt := at + int(t.literalCount)
		at = matchAt + int(t.length)
		copyMatch(text, matchAt, int(t.distance), at)
	}
	return at
}

// copyMatch fills cells[at:end] as repeat does. It may write past end, because a copy of a fixed size is the fastest.
func copyMatch[T cell](cells []T, at, distance, end int) {
	const size = 32
	for from := at - distance; ; {
		piece := [size]T(cells[from:])
		*(*[size]T)(cells[at:]) = piece
		if distance < size { // only so much of the piece was text, but that doubles what can be repeated
			at += distance
			distance *= 2
		} else {
			at += size
			from += size
		}
		if at >= end {
			return
		}
	}
}
