package reading

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/record"
)

// A Text is one reading of some written text. It knows how each of its bytes was written.
type Text struct {
	Bytes         []byte
	written       []byte
	view          *decode.View // nil if Bytes is the written text
	marks         []mark       // one for each byte; nil if nothing was undone
	undone        record.Via
	hasUnreadable bool
}

// Plain returns the reading of a text as it is written.
func Plain(text []byte) Text { return Text{Bytes: text, written: text} }

// A mark says how a byte was written.
type mark uint8

const (
	depthMask mark = 1<<3 - 1
	escaped   mark = 1 << (iota + 2)
	unreadable
	backslashed
	quoted
	labelled
)

func markOf(via record.Via) mark {
	switch via {
	case record.Backslash:
		return escaped | backslashed
	case record.QuotedPrintable:
		return escaped | quoted
	case record.DNSLabels:
		return escaped | labelled
	}
	return escaped
}

// Stop is the Char.R of a byte that is no UTF-8, and of the end of the text.
const Stop rune = -1

// A Char is one character as it was meant. Where an escape stands for none, R is utf8.RuneError.
type Char struct {
	R    rune
	mark mark
	End  int // where the next one starts
}

// Depth returns how many times the character was percent-encoded.
func (c Char) Depth() uint8 { return uint8(c.mark & depthMask) }

// IsEscaped reports whether the character was not written as itself.
func (c Char) IsEscaped() bool { return c.mark != 0 }

// IsUnreadable reports whether an escape stands for a character that is not known.
func (c Char) IsUnreadable() bool { return c.mark&unreadable != 0 }

// IsBackslashed reports whether it is punctuation with a backslash, as in a regular expression.
func (c Char) IsBackslashed() bool { return c.mark&backslashed != 0 }

// IsQuoted reports whether it was written in quoted-printable.
func (c Char) IsQuoted() bool { return c.mark&quoted != 0 }

// IsLiteralInPath reports whether its escape is more likely meant as it is written, in a URL's path or query.
func (c Char) IsLiteralInPath() bool { return c.mark&(backslashed|quoted|labelled|unreadable) != 0 }

// At returns the character that starts at Bytes[i].
func (t *Text) At(i int) Char {
	if i >= len(t.Bytes) {
		return Char{R: Stop, End: i + 1}
	}
	c := Char{R: rune(t.Bytes[i]), End: i + 1}
	if i < len(t.marks) {
		c.mark = t.marks[i]
	}
	if c.R < utf8.RuneSelf {
		return c
	}
	r, size := utf8.DecodeRune(t.Bytes[i:])
	if r == utf8.RuneError && c.mark == 0 { // an invalid byte, or the U+FFFD that a transcoder left for one
		r = Stop
	}
	c.R, c.End = r, i+size
	return c
}

// Before returns the character that ends at Bytes[i], and its start.
func (t *Text) Before(i int) (c Char, start int) {
	if i <= 0 {
		return Char{R: Stop}, 0
	}
	start = i - 1
	if t.Bytes[start] >= utf8.RuneSelf {
		_, size := utf8.DecodeLastRune(t.Bytes[:i])
		start = i - size
	}
	return t.At(start), start
}

// IsPlain reports whether no escape was undone.
func (t *Text) IsPlain() bool { return t.marks == nil }

// IsSimple reports whether every character of the text means just what it would if it were written as itself.
func (t *Text) IsSimple() bool { return t.IsSimpleBut(0) }

// IsSimpleBut is IsSimple without the characters of some escapes.
func (t *Text) IsSimpleBut(via record.Via) bool {
	return t.undone&^(simpleEscapes|via) == 0 && !t.hasUnreadable
}

// IsAsWritten reports whether no escape stands for any of Bytes[start:end].
func (t *Text) IsAsWritten(start, end int) bool {
	for i := max(start, 0); i < min(end, len(t.marks)); i++ {
		if t.marks[i] != 0 {
			return false
		}
	}
	return true
}

// Has reports whether an escape of some kinds was undone.
func (t *Text) Has(via record.Via) bool { return t.undone&via != 0 }

// simpleEscapes say nothing about the characters that they stand for.
const simpleEscapes = record.JSON | record.HTML | record.ANSI | record.Syslog | record.Markup | record.Spreadsheet

// Source returns all of the text as it is written.
func (t *Text) Source() []byte { return t.written }

// View returns the reading as a view of the written text. It is nil for a Plain one.
func (t *Text) View() *decode.View { return t.view }

// Start returns where what starts at Bytes[i] starts in the written text.
func (t *Text) Start(i int) int {
	if t.view == nil {
		return i
	}
	return t.view.Start(i)
}

// End returns where what ends before Bytes[i] ends in the written text.
func (t *Text) End(i int) int {
	if t.view == nil {
		return i
	}
	return t.view.End(i)
}

// Index returns the first of Bytes that was written at or after a position.
func (t *Text) Index(written int) int {
	if t.view == nil {
		return written
	}
	return t.view.Index(written)
}

// Written returns Bytes[start:end] as that was written.
func (t *Text) Written(start, end int) []byte {
	if start == end {
		return nil
	}
	return t.written[t.Start(start):t.End(end)]
}

// Via returns the escapes that were undone in Bytes[start:end].
func (t *Text) Via(start, end int) record.Via {
	if t.view == nil {
		return 0
	}
	return t.view.Via(start, end)
}

// After returns the index in Bytes that lies some written bytes after another.
func (t *Text) After(i, distance int) int {
	if t.view == nil {
		return i + distance
	}
	return t.view.Index(t.view.Start(i) + distance)
}

// AppendReadable appends Bytes[start:end]. An escape stays as it was written if it stands for no
// character, is deeper than a level, or is one of the literal ones.
func (t *Text) AppendReadable(dst []byte, start, end int, level uint8, literal record.Via) []byte {
	copied := start
	for i := start; i < end && t.marks != nil; {
		c := t.At(i)
		isUnreadable := c.R == utf8.RuneError || c.R == decode.Divider
		if c.IsEscaped() && (isUnreadable || c.Depth() > level || literal != 0 && t.Via(i, c.End)&literal != 0) {
			dst = append(append(dst, t.Bytes[copied:i]...), t.Written(i, c.End)...)
			copied = min(c.End, end)
		}
		i = c.End
	}
	return append(dst, t.Bytes[copied:end]...)
}
