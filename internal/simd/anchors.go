package simd

import "math/bits"

// RunStart is how far after an anchor its run starts: the length of "://".
const RunStart = 3

// An Anchor is a selected byte. The kernels depend on its layout.
type Anchor struct {
	At   int32 // its index in the text
	Line int32
	// Run is how many bytes from At+RunStart on are in a set; a Window at most.
	// Measuring all runs at once spares the reader of each a wait.
	Run int32
}

// Anchors lists the bytes that marks select, with their runs in the set. The marks
// are as Filter.Scan returned them for the text from start on. It is fast where
// anchors has room for every stride that was scanned, and marks for one more.
func (s *Set) Anchors(text []byte, marks []Mark, start Anchor, anchors []Anchor) []Anchor {
	if len(marks) == 0 {
		return nil
	}
	scanned := int(marks[len(marks)-1].Offset) + Stride
	runsFit := int(start.At)+scanned+RunStart+Window <= len(text)
	hasRoom := scanned <= cap(anchors) && len(marks) < cap(marks)
	useKernel := hasAVX2Kernels && s.vector
	if useKernel && runsFit && hasRoom {
		return anchors[:listAnchors(s, &text[0], &marks[0], len(marks), start, &anchors[:1][0])]
	}
	anchors = anchors[:0]
	for _, mark := range marks {
		for selected := mark.Selected; selected != 0; selected &= selected - 1 {
			at := int(start.At) + int(mark.Offset) + bits.TrailingZeros64(selected)
			line := int(start.Line) + int(mark.Lines) + bits.OnesCount64(mark.Newlines&(selected-1)&^selected)
			run := s.Span(text[min(at+RunStart, len(text)):min(at+RunStart+Window, len(text))])
			anchors = append(anchors, Anchor{int32(at), int32(line), int32(run)})
		}
	}
	return anchors
}
