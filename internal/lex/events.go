package lex

import (
	"math/bits"

	"github.com/domscan/domscan/internal/simd"
)

// Stage 1 turns text into events: the few bytes at which stage 2 has to look.
//
// URLs and emails have an anchor that two bytes tell, so the pair filter is enough for
// them. So it is for names with a prefix (prefix.go). Other names and addresses are made of common bytes. Where those
// are looked for, each byte is classified, and a token gives one event if its shape is right: see simd/tokens.go.

// An event is a byte that stage 1 selected.
type event = simd.Anchor

// A scanner does stage 1 on a block at most.
type scanner struct {
	table       *table
	findsTokens bool
	shapes      simd.Shapes // of those tokens
	memo        simd.Memo   // see Lexer.Remember
	// These are made for the first scan.
	marks []simd.Mark
	room  []event
	// The classes of the text that was scanned last. They are nil unless it findsTokens.
	classes *simd.Classes
	origin  int // the index in the text that bit 0 of a bitmap stands for
	end     int

	ahead         span // what scanAhead has scanned, if that was the last scan
	aheadEvents   []event
	aheadNewlines int
}

// scanAhead is scan for a text whose end is not settled yet. The next scan of its start, up to an LF, costs nothing.
func (s *scanner) scanAhead(text []byte, from, to, line int) {
	s.ahead = span{}
	s.aheadEvents, s.aheadNewlines = s.scan(text, from, to, line)
	s.ahead = span{from: from, to: to, line: line}
}

func (s *scanner) makeRoom() {
	s.marks, s.room = make([]simd.Mark, (BlockSize+cutSlack)/simd.Step+2), make([]event, BlockSize+cutSlack+simd.Stride)
	if s.findsTokens {
		s.classes = new(simd.Classes)
	}
}

// scan lists the events of text[from:to], which starts on the given line. They are valid
// until the next call. Where nearly all events are URLs, it measures their hosts too.
func (s *scanner) scan(text []byte, from, to, line int) (events []event, newlines int) {
	ahead := s.ahead
	s.ahead = span{}
	if ahead.from == from && ahead.line == line && from < to && to <= ahead.to {
		for events = s.aheadEvents; len(events) > 0 && int(events[len(events)-1].At) >= to; {
			events = events[:len(events)-1]
		}
		return events, s.aheadNewlines - linesBetween(text, to, ahead.to)
	}
	if s.room == nil {
		s.makeRoom()
	}
	filter, start := s.table.filter, event{At: int32(from), Line: int32(line)}
	if s.classes == nil {
		marks, newlines := filter.Scan(text[from:], to-from, s.marks)
		events = filter.Shortlisted(&s.table.shortlist, text, marks, start, s.room)
		s.memo.Recall(text, events)
		return events, newlines
	}
	filter.Classify(text[from:], to-from+1, s.classes) // one more, which shows if the last token ends
	s.origin = from - simd.BitmapLead
	s.end = to
	marks, newlines := filter.MarkTokens(s.classes, to-from, s.shapes, s.marks)
	return filter.Anchors(marks, start, s.room), newlines
}

// maxToken is the longest token that its masks can be read for.
const maxToken = simd.WindowBits - 1

// tokenLength returns the length of the token whose last byte is text[last], as far as that
// lies in the text that was scanned. It is more than maxToken if it may be longer still.
func (s *scanner) tokenLength(last int) int {
	return bits.LeadingZeros64(^(s.classes.Name.From(uint32(last-s.origin-maxToken)) << (63 - maxToken)))
}

// lowerNameLength returns how many bytes from text[start] on are a normal name's, if the classes show that.
func (s *scanner) lowerNameLength(start int) (length int, ok bool) {
	if start >= s.end {
		return 0, false
	}
	length = bits.TrailingZeros64(^s.maskOf(&s.classes.Name, start) | s.maskOf(&s.classes.Upper, start) | 1<<63)
	return length, length <= maxToken && start+length <= s.end
}

// maskOf returns a class of the bytes from text[start] on.
func (s *scanner) maskOf(class *simd.Bitmap, start int) uint64 {
	return class.From(uint32(start - s.origin))
}
