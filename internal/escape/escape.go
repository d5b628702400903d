// Package escape reads text one character at a time, undoing escapes as it goes.
// The text is never rewritten, so positions always refer to the original bytes.
package escape

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// Values of Char.R that are not characters.
const (
	// Stop is invalid UTF-8, a cursor movement, or the end of the text.
	Stop rune = -1
	// Noise takes no room on screen: a colour code or a soft line break.
	Noise rune = -2
)

// A Char is one character as it was meant.
type Char struct {
	R     rune
	Via   record.Via // how it was written
	Depth uint8      // how many times it was percent-encoded
	End   int        // where the next one starts
}

// A Decoder is the set of escapes to undo. A defanged dot is undone even without
// record.Defang, since reading up to it would give a shortened host.
type Decoder record.Via

// Standard is every escape but defanging.
const Standard = Decoder(record.JSON | record.Percent | record.HTML | record.QuotedPrintable | record.ANSI)

// Undoes reports whether d undoes any of the escapes in via.
func (d Decoder) Undoes(via record.Via) bool { return record.Via(d)&via != 0 }

// Opens says which bytes can start something other than themselves.
var Opens = func() (opens [256]bool) {
	for c := range opens {
		opens[c] = c >= utf8.RuneSelf
	}
	for _, c := range []byte("%\\&=\x1b[({ ") {
		opens[c] = true
	}
	return opens
}()

// At returns the character that starts at text[i].
func (d Decoder) At(text []byte, i int) Char {
	if i >= len(text) {
		return Char{R: Stop, End: i + 1}
	}
	if !Opens[text[i]] {
		return Char{R: rune(text[i]), End: i + 1}
	}
	c := d.escapeAt(text, i)
	// One escape often carries the first character of another: \u0026#47; or \u001b[0m.
	switch {
	case c.R == '&' && c.Depth == 0 && d.Undoes(record.HTML):
		c = reference(text, c)
		if c.R == '&' && c.Via&record.HTML != 0 {
			c = reference(text, c)
		}
	case c.R == '\x1b' && d.Undoes(record.ANSI):
		c = controlSequence(text, c)
	}
	return c
}

func (d Decoder) escapeAt(text []byte, i int) Char {
	plain := Char{R: rune(text[i]), End: i + 1}
	switch b := text[i]; {
	case b >= utf8.RuneSelf:
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError { // also as a transcoder leaves it
			r = Stop
		}
		return Char{R: r, End: i + size}
	case b == '%' && d.Undoes(record.Percent):
		return percent(text, plain)
	case b == '\\' && d.Undoes(record.JSON):
		return backslash(text, plain)
	case b == '=' && d.Undoes(record.QuotedPrintable):
		return quotedPrintable(text, plain)
	case b == '[' || b == '(' || b == '{' || b == ' ':
		return d.defanged(text, plain)
	}
	return plain
}

// Next is At, but passes over noise, whose Via it adds to the character's. It
// also returns where the character starts.
func (d Decoder) Next(text []byte, i int) (c Char, start int) {
	const mostNoise = 16 // more than any real text has in a row; bounds the look-ahead
	var via record.Via
	for range mostNoise {
		if c = d.At(text, i); c.R != Noise {
			c.Via |= via
			return c, i
		}
		via, i = via|c.Via, c.End
	}
	return Char{R: Stop, End: i + 1}, i
}

// Append appends text to dst with its escapes undone. Percent-escapes deeper than
// level are data, and stay as they are.
func (d Decoder) Append(dst, text []byte, level uint8) []byte {
	for i := 0; i < len(text); {
		c := d.At(text, i)
		switch {
		case c.R == Noise:
		case c.Depth == 2 && level == 1:
			dst = append(dst, bytes.ReplaceAll(text[i:c.End], []byte("%25"), []byte("%"))...)
		case c.Via == 0 || c.Depth > level || c.R == Stop || c.R == utf8.RuneError ||
			c.Via == record.Defang && !d.Undoes(record.Defang):
			dst = append(dst, text[i:c.End]...)
		default:
			dst = utf8.AppendRune(dst, c.R)
		}
		i = c.End
	}
	return dst
}
