// Package escape reads text one character at a time, undoing escapes as it goes.
// The text is never rewritten, so positions always refer to the original bytes.
//
// Each kind of escape has a file, and a row in openings. Its reader takes the character that opens the
// escape, and returns the escaped character, or the opener again if no escape follows.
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

const (
	// Standard is the escapes that any text may have. Defanging, and those of one kind of name or link, are not among them.
	Standard = Decoder(record.JSON|record.Percent|record.HTML|record.QuotedPrintable|record.ANSI|record.Syslog|record.Backslash) | looseForms

	// InRejectedHosts is the escapes that such a host keeps as they were written. A gate always looks through them.
	InRejectedHosts = Decoder(record.Percent | record.JSON)

	// looseForms adds the forms that break their escape's rules, such as a reference without its semicolon.
	looseForms Decoder = 1 << 15
)

// InPath returns d without the escapes whose bytes are more likely meant as they stand in a URL's path or query.
func (d Decoder) InPath() Decoder {
	return d &^ (Decoder(record.Backslash|record.DNSLabels) | looseForms)
}

// For returns the decoder for a candidate that was hidden in the given ways.
func (d Decoder) For(via record.Via) Decoder { return d | Decoder(via&record.Proofpoint) }

// Undoes reports whether d undoes any of the escapes in via.
func (d Decoder) Undoes(via record.Via) bool { return record.Via(d)&via != 0 }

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
		c = d.reference(text, c)
		if c.R == '&' && c.Via&record.HTML != 0 { // escaped twice: &amp;#47;
			c = d.reference(text, c)
		}
	case c.R == esc && d.Undoes(record.ANSI):
		c = d.controlSequence(text, c)
	}
	return c
}

// escapeAt reads the character at text[i], but for the escapes whose opener may itself be escaped.
func (d Decoder) escapeAt(text []byte, i int) Char {
	opener := Char{R: rune(text[i]), End: i + 1}
	switch text[i] {
	case '%':
		if d.Undoes(record.Percent) {
			return percent(text, opener)
		}
	case '\\':
		if d.Undoes(record.JSON) {
			return d.backslash(text, opener)
		}
	case '=':
		if d.Undoes(record.QuotedPrintable) {
			return d.quotedPrintable(text, opener)
		}
	case '#':
		if d.Undoes(record.Syslog) {
			return syslogControl(text, opener)
		}
	case '^':
		if d.Undoes(record.ANSI) && d&looseForms != 0 {
			return d.caret(text, opener)
		}
	case '-', '_':
		if d.Undoes(record.Proofpoint) {
			return proofpoint(text, opener)
		}
	case '[', '(':
		if d.Undoes(record.DNSLabels) {
			if c, ok := labelLength(text, i); ok {
				return c
			}
		}
		return d.defanged(text, opener)
	case '{', ' ':
		return d.defanged(text, opener)
	}
	if opener.R < utf8.RuneSelf {
		return opener
	}
	r, size := utf8.DecodeRune(text[i:])
	if r == utf8.RuneError { // an invalid byte, or the U+FFFD that a transcoder left for one
		r = Stop
	}
	return Char{R: r, End: i + size}
}

// MaxNoise is more than any real text has in a row. It bounds the look-ahead.
const MaxNoise = 16

// Next is At, but passes over noise, whose Via it adds to the character's. It
// also returns where the character starts.
func (d Decoder) Next(text []byte, i int) (c Char, start int) {
	var noise record.Via
	for range MaxNoise {
		c = d.At(text, i)
		if c.R != Noise {
			c.Via |= noise
			return c, i
		}
		noise |= c.Via
		i = c.End
	}
	return Char{R: Stop, End: i + 1}, i
}

// Append appends text to dst with its escapes undone. Percent-escapes deeper than
// level are data, and stay as they are.
func (d Decoder) Append(dst, text []byte, level uint8) []byte {
	for i := 0; i < len(text); {
		plainEnd := i
		for plainEnd < len(text) && !Opens[text[plainEnd]] {
			plainEnd++
		}
		if plainEnd > i {
			dst = append(dst, text[i:plainEnd]...)
			i = plainEnd
			continue
		}
		c := d.At(text, i)
		written := text[i:c.End]
		switch {
		case c.R == Noise:
		case c.Depth == 2 && level == 1: // only the outer encoding is undone
			dst = append(dst, bytes.ReplaceAll(written, []byte(encodedPercent), []byte("%"))...)
		case d.staysAsWritten(c, level):
			dst = append(dst, written...)
		default:
			dst = utf8.AppendRune(dst, c.R)
		}
		i = c.End
	}
	return dst
}

func (d Decoder) staysAsWritten(c Char, level uint8) bool {
	switch {
	case c.Via == 0 || c.Depth > level:
		return true
	case c.R == Stop || c.R == utf8.RuneError:
		return true
	}
	return c.Via == record.Defang && !d.Undoes(record.Defang)
}
