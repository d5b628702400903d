package fields

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/simd"
)

// The records of a log repeat a few sequences of keys, so a Reader learns those as templates.
// A template is the text of a record that parsed, with a hole for each string, number and word:
//
//	{"ts":▁,"dns":{"rrname":"▁"}}
//
// A record that fits one is JSON too, and has its values in the same holes. Comparing the text
// between the holes is several times as fast as parsing it. Any other record goes to the parser.

// templates are a tree of steps, so those that start alike are compared once.
type templates struct {
	steps []step // the first is unused, so that index 0 means none
	first int32
	// marks has a bit for each quote and backslash of the record in hand.
	marks []byte
	// holes are those of the record that the parser is reading.
	holes []hole
}

// A hole is a value that is no object or array. A string's is within its quotes.
type hole struct {
	Span
	slots Slots
	kind  holeKind
}

type holeKind uint8

const (
	stringHole holeKind = iota
	literalHole
	endOfRecord
)

// A step is the text before a hole, and that hole.
type step struct {
	words, masks [stepWords]uint64 // the start of text, and which bytes of that count
	text         string
	slots        Slots // of the hole; at the end, all that the record has
	kind         holeKind
	next         int32 // the first of the steps that may follow
	other        int32 // the next that may stand in this one's place
}

const (
	stepWords = 3
	stepBytes = 8 * stepWords

	// These bound the memory and the time that records which are all different can cost.
	mostSteps        = 2048
	mostAlternatives = 12
	mostHoles        = 256
	longestStep      = 256
	longestTemplated = 16 << 10
)

// matchTemplate reads the record in hand if it fits a template.
func (r *Reader) matchTemplate() bool {
	t, start, size := &r.templates, r.Body.Start, r.Body.End-r.Body.Start
	hasMargin := r.Body.End+simd.Window <= len(r.withContext)
	if !hasMargin || size > longestTemplated || t.first == 0 {
		return false
	}
	text := r.withContext[start : r.Body.End+simd.Window]
	t.mark(r.strings.set, text, size)
	steps := t.steps
	for i, index := 0, t.first; index != 0 && i < size; {
		s := &steps[index]
		index = s.other
		if !s.startsAt(text, i) {
			continue
		}
		from := i + len(s.text)
		var end int
		var hasEscapes bool
		switch s.kind {
		case stringHole:
			end = t.nextMark(from, size)
			if end < size && text[end] != '"' {
				end, hasEscapes = t.endOfEscaped(text, end, size), true
			}
		case literalHole:
			end = literalEnd(text, from, size)
			if end == notJSON {
				continue
			}
		case endOfRecord:
			if from != size {
				continue
			}
			r.Has = s.slots
			return true
		}
		if s.slots != 0 && end < size {
			r.addHole(hole{Span{start + from, start + end}, s.slots, s.kind}, hasEscapes)
		}
		i, index = end, s.next
	}
	r.Values = r.Values[:0]
	r.Has = 0
	return false
}

func (s *step) startsAt(text []byte, i int) bool {
	head := (*[stepBytes]byte)(text[i:])
	differences := (binary.LittleEndian.Uint64(head[:])^s.words[0])&s.masks[0] |
		(binary.LittleEndian.Uint64(head[8:])^s.words[1])&s.masks[1] |
		(binary.LittleEndian.Uint64(head[16:])^s.words[2])&s.masks[2]
	return differences == 0 && (len(s.text) <= stepBytes || hasPrefix(text[i:], s.text))
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// mark finds the quotes and backslashes in text[:size], which has a window more.
func (t *templates) mark(set *simd.Set, text []byte, size int) {
	if t.marks == nil {
		t.marks = make([]byte, (longestTemplated+2*simd.Window)/8)
	}
	for i := 0; i <= size; i += simd.Window {
		found, _ := set.Match((*[simd.Window]byte)(text[i:]))
		binary.LittleEndian.PutUint64(t.marks[i/8:], found)
	}
}

// nextMark returns the first from i on. If there is none before size, it returns no less than that.
func (t *templates) nextMark(i, size int) int {
	const bitsPerLoad = 56
	for ; i < size; i += bitsPerLoad {
		if ahead := binary.LittleEndian.Uint64(t.marks[i>>3:]) >> (i & 7); ahead != 0 {
			return i + bits.TrailingZeros64(ahead)
		}
	}
	return i
}

// endOfEscaped returns the quote that ends a string, given a backslash in it.
func (t *templates) endOfEscaped(text []byte, i, size int) int {
	for i < size && text[i] == '\\' {
		i = t.nextMark(i+len(`\n`), size)
	}
	return i
}

// literalEnd returns the end of the number or word at text[start], or notJSON. text has a word more than size.
func literalEnd(text []byte, start, size int) int {
	const zeros, toTopBit, topBits = 0x3030303030303030, 0x7676767676767676, 0x8080808080808080
	end := start
	for end < size {
		values := binary.LittleEndian.Uint64(text[end:]) ^ zeros // a digit's is below 10
		digits := bits.TrailingZeros64((values|(values+toTopBit))&topBits) / 8
		end += digits
		if digits < 8 {
			break
		}
	}
	if isOnlyDigits := start < end && end < size && !isInLiteral[text[end]]; isOnlyDigits {
		return end
	}
	return jsonLiteral(text[:size], min(start, size))
}

// learn adds the template of a record that has just been parsed.
func (t *templates) learn(text []byte, record *Record) {
	isObject := func(v Value) bool { return v.Shape == Object }
	isTooLarge := len(t.holes) >= mostHoles || record.Body.End-record.Body.Start > longestTemplated
	if isTooLarge || t.isFull() || slices.ContainsFunc(record.Values, isObject) {
		return
	}
	if t.steps == nil {
		t.steps = make([]step, 1, mostSteps+mostHoles) // it never moves, so pointers into it last
	}
	link, from := &t.first, record.Body.Start
	end := hole{Span{record.Body.End, record.Body.End}, record.Has, endOfRecord}
	for _, h := range append(t.holes, end) {
		s := t.stepFor(link, text[from:h.Start], h)
		if s == nil {
			return
		}
		link, from = &s.next, h.End
	}
}

// stepFor returns the step for a hole among the alternatives that start at link. It adds one if there is room.
func (t *templates) stepFor(link *int32, before []byte, h hole) *step {
	for alternatives := 0; *link != 0; alternatives++ {
		s := &t.steps[*link]
		if s.kind == h.kind && s.text == string(before) {
			return s
		}
		if alternatives == mostAlternatives {
			return nil
		}
		link = &s.other
	}
	if len(before) > longestStep {
		return nil
	}
	s := step{text: string(before), slots: h.slots, kind: h.kind}
	for i, c := range before[:min(len(before), stepBytes)] {
		s.words[i/8] |= uint64(c) << (i % 8 * 8)
		s.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	*link = int32(len(t.steps))
	t.steps = append(t.steps, s)
	return &t.steps[*link]
}

func (t *templates) isFull() bool { return len(t.steps) >= mostSteps }

// forgetIfFull makes room for the templates of the text to come.
func (t *templates) forgetIfFull() {
	if t.isFull() {
		t.steps = t.steps[:1]
		t.first = 0
	}
}
