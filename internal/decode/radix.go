package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// A radix writes bytes as digits, as base64 and hex do. Nothing marks where that starts, and any word
// decodes to something. So a run is the digits around a sign that decode to text.
type radix struct {
	via                                record.Via
	values                             *[256]int8
	digitBits, groupDigits, groupBytes int
}

const (
	// leastRun is the fewest bytes of text that do not come by chance.
	leastRun = 8
	// leastDottedRun will do for a text with a dot that ends where the digits do.
	leastDottedRun = len("t.co")
)

func (x *radix) isDigit(c byte) bool { return x.values[c] >= 0 }

// A digitCursor is at one of the bytes that some digits encode.
type digitCursor struct {
	*radix
	text  []byte
	group int // where its group starts in text
	index int // of the byte in its group
}

// digit returns the first of the two digits that hold the byte.
func (c *digitCursor) digit() int { return c.group + c.index }

// value returns the byte. ok is false if its digits are missing.
func (c *digitCursor) value() (b byte, ok bool) {
	i := c.digit()
	if i < 0 || i+1 >= len(c.text) {
		return 0, false
	}
	high, low := c.values[c.text[i]], c.values[c.text[i+1]]
	unusedBits := (c.index+2)*c.digitBits - (c.index+1)*8
	return byte((uint(high)<<(c.digitBits&7) | uint(low)) >> (unusedBits & 7)), high|low >= 0
}

func (c *digitCursor) next() {
	c.index++
	if c.index == c.groupBytes {
		c.index = 0
		c.group += c.groupDigits
	}
}

func (c *digitCursor) previous() {
	if c.index == 0 {
		c.index = c.groupBytes
		c.group -= c.groupDigits
	}
	c.index--
}

// characterSize returns how many bytes the character of text at the cursor takes, or 0 if there is none.
func (c digitCursor) characterSize() int {
	encoded := make([]byte, 0, utf8.UTFMax)
	for b, ok := c.value(); ok && len(encoded) < utf8.UTFMax; b, ok = c.value() {
		if len(encoded) == 0 && (isTextByte(b) || b == 0) {
			return 1
		}
		encoded = append(encoded, b)
		c.next()
	}
	if _, size := utf8.DecodeRune(encoded); size > 1 {
		return size
	}
	if _, isUnit := unitAt(encoded, 0); isUnit {
		return unitSize
	}
	if len(encoded) > 0 && encoded[0] <= lastUnitBlock { // what is left of a unit whose first byte is ASCII
		c.stepBack(len(encoded) + 1)
		if before, ok := c.value(); ok && isTextByte(before) && isUnitLetter(rune(encoded[0])<<8|rune(before)) {
			return 1
		}
	}
	return 0
}

func (c *digitCursor) stepBack(count int) {
	for range count {
		c.previous()
	}
}

// backToStart moves to the first byte of the text that the cursor is in.
func (c *digitCursor) backToStart() {
	for {
		probe, size := *c, 0
		for back := 1; size == 0; back++ {
			probe.previous()
			if _, ok := probe.value(); !ok || back > utf8.UTFMax {
				return
			}
			if probe.characterSize() == back {
				size = back
			}
		}
		*c = probe
	}
}

// appendText appends the text from the cursor on, and moves past it.
func (c *digitCursor) appendText(dst []byte) []byte {
	for {
		b, ok := c.value()
		if ok && isTextByte(b) {
			dst = append(dst, b)
			c.next()
			continue
		}
		size := c.characterSize()
		if size == 0 {
			return dst
		}
		for range size {
			b, _ = c.value()
			dst = append(dst, b)
			c.next()
		}
	}
}

// read is the Run of a layer.
func (x *radix) read(r *Runs, sign Sign) {
	done := r.progress(sign, x.groupDigits)
	start := digitCursor{radix: x, text: r.parent.Text, group: int(sign.At), index: int(sign.lead)}
	if start.digit() < int(*done) || start.characterSize() == 0 {
		return
	}
	start.backToStart()
	end := start
	r.run.Reset(r.parent)
	r.run.Text = end.appendText(r.run.Text)
	*done = int32(end.digit())
	_, hasMoreDigits := end.value()
	isWorthwhile := isWorthReading(r.run.Text, hasMoreDigits)
	mayGoOn := byteAt(end.text, runEnd(end.text, end.digit(), 2, x.isDigit)) < ' ' || byteAt(start.text, start.group-1) <= ' '
	isOnlyJoined := (isWorthwhile || mayGoOn) && r.readWrapped(x, sign)
	if isWorthwhile && !isOnlyJoined {
		r.giveReadings(start)
	}
}

func isWorthReading(text []byte, hasMoreDigits bool) bool {
	characters := len(text) - bytes.Count(text, []byte{0})
	isShortButDotted := !hasMoreDigits && bytes.IndexByte(text, '.') > 0
	return characters >= leastDottedRun && (len(text) >= leastRun || isShortButDotted)
}

// giveReadings passes on the text in r.run. If digits come before it, they may be those of other
// data, or a prefix that is no part of the encoding. The text may then start with one of the next two groups.
func (r *Runs) giveReadings(start digitCursor) {
	text := r.run.Text
	starts := make([]digitCursor, 1, 3)
	starts[0] = start
	skipped := make([]int, 1, 3)
	if followsDigits := start.index > 0 || start.isDigit(byteAt(start.text, start.group-1)); followsDigits && r.everyReading {
		later := start
		for n := 1; n < len(text) && len(starts) < cap(starts) && n <= start.groupBytes+start.groupBytes-start.index; n++ {
			later.next()
			followsSeparator := !isAlnum(byteAt(later.text, later.group-later.groupDigits-1)) && n > later.groupBytes
			splitsWord := (isWordByte(text[n-1]) || text[n-1] >= utf8.RuneSelf) && (isAlnum(text[n]) || text[n] >= utf8.RuneSelf)
			if later.index == 0 && !followsSeparator && splitsWord {
				starts, skipped = append(starts, later), append(skipped, n)
			}
		}
	}
	for i, first := range starts {
		r.run.Text = text[skipped[i]:]
		r.run.mapDigits(first)
		r.visit(&r.run, len(starts))
	}
	r.run.Text = text
}

// mapDigits sets the pieces of a view whose text is the bytes from a cursor on: the rest of a group, whole groups, and the start of one.
func (v *View) mapDigits(c digitCursor) {
	v.pieces = v.pieces[:0]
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
