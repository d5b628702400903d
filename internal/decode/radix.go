package decode

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// A radix writes bytes as digits, as base64 and hex do. Nothing marks where that starts, and any word
// decodes to something. So a run is the digits around a sign that decode to text.
type radix struct {
	via                                record.Via
	values                             *[256]int8
	digitBits, groupDigits, groupBytes int
	// decodeGroups fills dst from as many groups of digits, up to one that has another character. It returns how many bytes that gave.
	decodeGroups func(dst, digits []byte) int
}

const (
	// leastRun is the fewest bytes of text that do not come by chance.
	leastRun = 8
	// leastDottedRun will do for a text with a dot that ends where the digits do.
	leastDottedRun = len("t.co")
)

func (x *radix) isDigit(c byte) bool { return x.values[c] >= 0 }

func isWorthReading(text []byte, hasMoreDigits bool) bool {
	characters := len(text) - bytes.Count(text, []byte{0})
	isShortButDotted := !hasMoreDigits && bytes.IndexByte(text, '.') > 0
	isOneDigit := len(text)-bytes.Count(text, []byte("3")) < len(".co") // which hex decodes to itself, again and again
	return !isOneDigit && characters >= leastDottedRun && (len(text) >= leastRun || isShortButDotted)
}

// A digitCursor is at one of the bytes that some digits encode.
type digitCursor struct {
	*radix
	group int // where its group starts in the text
	index int // of the byte in its group
}

// digit returns the first of the two digits that hold the byte.
func (c digitCursor) digit() int { return c.group + c.index }

// after returns the cursor n bytes on.
func (c digitCursor) after(n int) digitCursor {
	groups := int(uint32(c.index+n) / uint32(c.groupBytes))
	return digitCursor{radix: c.radix, group: c.group + groups*c.groupDigits, index: c.index + n - groups*c.groupBytes}
}

// value returns the byte. ok is false if its digits are missing.
func (c digitCursor) value(text []byte) (b byte, ok bool) {
	high, low := c.values[byteAt(text, c.digit())], c.values[byteAt(text, c.digit()+1)]
	unusedBits := (c.index+2)*c.digitBits - (c.index+1)*8
	return byte((uint(high)<<(c.digitBits&7) | uint(low)) >> (unusedBits & 7)), high|low >= 0
}

// decode fills dst from the groups at text[group]. A byte whose digits are missing becomes Unknown.
func (x *radix) decode(dst, text []byte, group int) {
	for len(dst) > 0 {
		if group >= 0 && group < len(text) {
			n := x.decodeGroups(dst, text[group:])
			dst, group = dst[n:], group+int(uint32(n)/uint32(x.groupBytes))*x.groupDigits
		}
		for index := 0; index < x.groupBytes && len(dst) > 0; index++ {
			b, ok := digitCursor{radix: x, group: group, index: index}.value(text)
			if !ok {
				b = Unknown
			}
			dst[0], dst = b, dst[1:]
		}
		group += x.groupDigits
	}
}

// textAround returns the text that the digits around a sign encode, and where that starts. It is valid until the next call.
func (x *radix) textAround(r *Runs, sign Sign) (text []byte, first digitCursor) {
	// So many groups are decoded on each side. They are widened until the text ends well within them.
	before, after := 6/x.groupBytes, 12/x.groupBytes
	for {
		first = digitCursor{radix: x, group: int(sign.At) - before*x.groupDigits}
		r.decoded = slices.Grow(r.decoded[:0], (before+after)*x.groupBytes)[:(before+after)*x.groupBytes]
		x.decode(r.decoded, r.parent.Text, first.group)
		at := before*x.groupBytes + int(sign.lead)
		end := textEnd(r.decoded, at)
		if end == at {
			return nil, first
		}
		start := textStart(r.decoded, at)
		switch {
		case start < utf8.UTFMax:
			before *= 4
		case end > len(r.decoded)-utf8.UTFMax:
			after *= 4
		default:
			return r.decoded[start:end], first.after(start)
		}
	}
}

// read is the Run of a layer.
func (x *radix) read(r *Runs, sign Sign) {
	done := r.progress(sign, x.groupDigits)
	if sign.At+int32(sign.lead) < *done {
		return
	}
	text, start := x.textAround(r, sign)
	if len(text) == 0 {
		return
	}
	digits, end := r.parent.Text, start.after(len(text))
	*done = int32(end.digit())
	_, hasMoreDigits := end.value(digits)
	isWorthwhile := isWorthReading(text, hasMoreDigits) && (r.everyReading || standsOut(digits, start.digit(), end.digit(), len(text)))
	mayGoOn := byteAt(digits, runEnd(digits, end.digit(), 2, x.isDigit)) < ' ' || byteAt(digits, runStart(digits, start.digit(), 2, x.isDigit)-1) <= ' '
	isOnlyJoined := (isWorthwhile || mayGoOn) && r.readWrapped(x, sign)
	if isWorthwhile && !r.everyReading { // so the same digits are not read in another alignment
		for i := range r.done[sign.Layer] {
			r.done[sign.Layer][i] = max(r.done[sign.Layer][i], *done)
		}
	}
	if isWorthwhile && !isOnlyJoined {
		r.giveReadings(text, start)
	}
}

// standsOut reports whether the text that digits[start:end] encode is too long to be a chance among other data.
func standsOut(digits []byte, start, end, size int) bool {
	const more = 8 // digits, which no prefix has
	hasDataBeside := start-runStart(digits, start, more, base64Radix.isDigit) == more || runEnd(digits, end, more, base64Radix.isDigit)-end == more
	return !hasDataBeside || size >= 4*leastRun
}

// giveReadings passes on a run. If digits come before it, they may be those of other data, or a
// prefix that is no part of the encoding. The text may then start with one of the next two groups.
func (r *Runs) giveReadings(text []byte, start digitCursor) {
	digits, skips := r.parent.Text, make([]int, 1, 3)
	followsDigits := start.index > 0 || start.isDigit(byteAt(digits, start.group-1))
	for i := 0; i < 2 && followsDigits && r.everyReading; i++ {
		n := (i+1)*start.groupBytes - start.index
		followsSeparator := i > 0 && !ascii.IsAlnum(byteAt(digits, start.group+start.groupDigits-1))
		if n < len(text) && !followsSeparator && splitsWord(text, n) {
			skips = append(skips, n)
		}
	}
	for _, n := range skips {
		r.run.Reset(r.parent)
		r.run.Text = append(r.run.Text, text[n:]...)
		r.run.mapDigits(start.after(n))
		r.visit(&r.run, len(skips))
	}
}

// splitsWord reports whether a name could start at text[i], but for what comes before it.
func splitsWord(text []byte, i int) bool {
	return (isWordByte(text[i-1]) || text[i-1] >= utf8.RuneSelf) && (ascii.IsAlnum(text[i]) || text[i] >= utf8.RuneSelf)
}

// mapDigits sets the pieces of a view whose text is the bytes from a cursor on: the rest of a group, whole groups, and the start of one.
func (v *View) mapDigits(c digitCursor) {
	add := func(end, from, to int) {
		if end > v.startOf(len(v.pieces)) {
			v.pieces = append(v.pieces, piece{end: int32(end), from: int32(from), to: int32(to), via: c.via})
		}
	}
	head := min((c.groupBytes-c.index)%c.groupBytes, len(v.Text))
	groups, tail := (len(v.Text)-head)/c.groupBytes, (len(v.Text)-head)%c.groupBytes
	first := c.group
	if c.index > 0 {
		first += c.groupDigits
	}
	last := first + groups*c.groupDigits
	add(head, c.digit(), c.digit()+head+1)
	add(len(v.Text)-tail, first, last)
	add(len(v.Text), last, last+tail+1)
}
