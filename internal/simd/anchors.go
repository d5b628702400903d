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
	Run  uint16
	Memo uint16 // 0 unless Memo.Recall knows it. The kernels that set Run clear it.
}

// Anchors lists the bytes that marks select, without their runs. The marks are as Scan
// returns them for the text from start on. It is fast where anchors has room for every
// stride that was scanned, and marks for one more.
func (f *Filter) Anchors(marks []Mark, start Anchor, anchors []Anchor) []Anchor {
	if f.canList(marks, anchors) {
		return anchors[:listAnchors(&marks[0], len(marks), start, &anchors[:1][0])]
	}
	anchors = anchors[:0]
	for _, mark := range marks {
		for selected := mark.Selected; selected != 0; selected &= selected - 1 {
			before := (selected - 1) &^ selected
			anchors = append(anchors, Anchor{
				At:   start.At + int32(mark.Offset) + int32(bits.TrailingZeros64(selected)),
				Line: start.Line + int32(mark.Lines) + int32(bits.OnesCount64(mark.Newlines&before)),
			})
		}
	}
	return anchors
}

// A Shortlist says which of a filter's anchors are wanted, more exactly than the filter can. The kernel depends on its layout.
type Shortlist struct {
	Runs   Set // what the Run of each is measured in
	starts Triples
	before [256]uint64 // by the byte before an anchor, with a bit for each of starts
}

// Add makes the anchors wanted at which a pair starts, if they follow one of some bytes. An empty string stands for any.
func (s *Shortlist) Add(before string, p Pair) {
	setBit(&s.before, before, 1<<s.starts.Len())
	s.starts.Add(p.First, p.Second, p.Third)
}

func (s *Shortlist) wants(text []byte, at int) bool {
	patterns := s.starts.At(text, at)
	if at > 0 {
		patterns &= s.before[text[at-1]]
	}
	return patterns != 0
}

// Shortlisted is Anchors for only those that are wanted, with their runs.
func (f *Filter) Shortlisted(s *Shortlist, text []byte, marks []Mark, start Anchor, anchors []Anchor) []Anchor {
	if f.canList(marks, anchors) && start.At > 0 && int(start.At)+markedLength(marks)+RunStart+Window <= len(text) {
		return anchors[:shortlistAnchors(s, &text[0], &marks[0], len(marks), start, &anchors[:1][0])]
	}
	kept := anchors[:0]
	for _, a := range f.Anchors(marks, start, anchors) {
		if s.wants(text, int(a.At)) {
			run := text[min(int(a.At)+RunStart, len(text)):]
			a.Run = uint16(s.Runs.Span(run[:min(Window, len(run))]))
			kept = append(kept, a)
		}
	}
	return kept
}

// canList reports whether there is a kernel to list the marks, and it has the room that it needs.
func (f *Filter) canList(marks []Mark, anchors []Anchor) bool {
	if !hasAVX2Kernels || !f.vector || len(marks) == 0 {
		return false
	}
	return markedLength(marks) <= cap(anchors) && len(marks) < cap(marks)
}

func markedLength(marks []Mark) int { return int(marks[len(marks)-1].Offset) + Stride }
