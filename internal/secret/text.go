package secret

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// decoder undoes every escape, whatever the scan's flags, since a reader of the output can.
const decoder = escape.Standard | escape.Decoder(record.Defang)

// What stands in the decoded text for the characters that do not print.
const (
	// escapedBreak is \n, #011 and their like, which may also be a part of CORP\nick or of a password.
	escapedBreak = '\n'
	// endOfText is what is read outside the text.
	endOfText = ' '
)

// A spelling says how a byte of the decoded text was written. It is zero if the byte stood for itself.
type spelling struct {
	depth uint8 // how often it was percent-encoded
	extra uint8 // how many more bytes than one its escape took
}

// A shift says where the decoded text goes on in the source after an escape.
type shift struct{ text, source int }

// decode sets f.text, f.spellings and f.shifts.
func (f *Finder) decode(source []byte) {
	f.text = f.text[:0]
	f.shifts = append(f.shifts[:0], shift{})
	f.spellings = append(f.spellings[:0], make([]spelling, len(source)+1)...)
	for i := 0; i < len(source); {
		plainEnd := f.endOfPlain(source, i)
		f.text = append(f.text, source[i:plainEnd]...)
		i = plainEnd
		if i < len(source) {
			i = f.decodeChar(source, i)
		}
		if bytes.HasSuffix(f.text, []byte(proofpointLink)) {
			i = f.decodeProofpoint(source, i)
		}
	}
}

// proofpointLink stands before a URL in Proofpoint's own encoding.
const proofpointLink = "/v2/url?u="

var proofpointBytes = setOf(letterBytes + digitBytes + ".-_=\r\n") // with those of a soft break

// decodeProofpoint appends the encoded URL at source[i], and returns its end.
func (f *Finder) decodeProofpoint(source []byte, i int) (end int) {
	for i < len(source) && proofpointBytes[source[i]] {
		c := decoder.For(record.Proofpoint).At(source, i)
		if c.Via&record.Proofpoint != 0 {
			c.Depth = 1 // so that the outer URL's "&" ends a value
		}
		i = f.appendChar(i, c)
	}
	return i
}

// inSource returns where a position of the decoded text is in the source.
func (f *Finder) inSource(i int) int {
	next := sort.Search(len(f.shifts), func(n int) bool { return f.shifts[n].text > i })
	last := f.shifts[next-1]
	return last.source + i - last.text
}

// newPlainSet returns the ASCII bytes that stand for themselves. It has the space, which nearly always does.
func newPlainSet() *simd.Set {
	var openers string
	for _, opening := range decoder.Openings() {
		openers += opening.First
	}
	members := []byte{' '}
	for c := byte('!'); c < utf8.RuneSelf; c++ {
		if strings.IndexByte(openers, c) < 0 {
			members = append(members, c)
		}
	}
	return simd.NewSet(string(members), simd.Enabled())
}

// endOfPlain returns where the next escape from source[start] on may start.
func (f *Finder) endOfPlain(source []byte, start int) int {
	i := start + f.plain.Span(source[start:])
	for i < len(source) && source[i] >= utf8.RuneSelf {
		for i < len(source) && source[i] >= utf8.RuneSelf {
			i++
		}
		i += f.plain.Span(source[i:])
	}
	followsSpace := start < i && i < len(source) && source[i-1] == ' '
	if followsSpace && decoder.At(source, i-1).R != ' ' { // as in "bob [at] a.com"
		return i - 1
	}
	return i
}

// decodeChar appends the character at source[i], and returns its end.
func (f *Finder) decodeChar(source []byte, i int) (end int) {
	c := decoder.At(source, i)
	if source[i] == '=' {
		c = f.rereadEquals(i, c)
	}
	return f.appendChar(i, c)
}

// appendChar appends a character that starts at i in the source, and returns its end.
func (f *Finder) appendChar(i int, c escape.Char) (end int) {
	switch {
	case c.R == escape.Noise, c.R == 0: // a NUL is the other half of UTF-16
		f.shifts = append(f.shifts, shift{len(f.text), c.End})
		return c.End
	case 0 < c.R && c.R < ' ' && c.Via != 0 && c.Depth == 0:
		c.R = escapedBreak
	case c.R == escape.Stop && c.Depth > 0:
		c.R = utf8.RuneError
	case c.R < ' ':
		c.R = ' '
	}
	extra := c.End - i - 1
	if utf8.RuneLen(c.R) > extra+1 { // the decoded text is never longer than its source
		c.R = '_'
	}
	f.spellings[len(f.text)] = spelling{depth: c.Depth, extra: uint8(extra)}
	f.text = utf8.AppendRune(f.text, c.R)
	if extra > 0 {
		f.shifts = append(f.shifts, shift{len(f.text), c.End})
	}
	return c.End
}

// rereadEquals corrects the decoder's reading c of the "=" at i in the source:
// token=2E7F assigns, whatever quoted-printable says.
func (f *Finder) rereadEquals(i int, c escape.Char) escape.Char {
	if c.R != '=' && c.R != escape.Noise && kindOfName(f.nameBefore(len(f.text))) != noSecret {
		return escape.Char{R: '=', End: i + len("=")}
	}
	return c
}
