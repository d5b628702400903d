package secret

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// newReader returns one that undoes every escape, whatever the scan's flags, since a reader of the output can.
// Tags stay, since they may name a secret.
func newReader() *reading.Reader {
	return reading.NewReader(reading.Config{
		Escapes: reading.Standard&^reading.Escapes(record.Markup) | reading.Escapes(record.Defang), Portable: !simd.Enabled(),
		IsOneWord: true, AssumesLikely: record.Proofpoint,
	})
}

// What stands in the decoded text for the characters that do not print.
const (
	// escapedBreak is \n, #011 and their like, which may also be a part of CORP\nick or of a password.
	escapedBreak = '\n'
	// endOfText is what is read outside the text.
	endOfText = ' '
)

// A spelling says how a byte of the decoded text was written.
type spelling struct {
	index int32 // in the reading
	skew  uint8 // how far into that byte's escape it is, if the escape was put back
	depth uint8 // how often it was percent-encoded
}

// decode sets f.text and f.spellings.
func (f *Finder) decode(source []byte) {
	t := f.reader.Read(source, 0, len(source))
	f.reading, f.text, f.spellings = t, f.text[:0], f.spellings[:0]
	if t.IsPlain() && bytes.IndexByte(t.Bytes, 0) < 0 && !bytes.Contains(t.Bytes, []byte(`\\`)) {
		f.copyPlain()
		return
	}
	for i := 0; i < len(t.Bytes); i++ {
		switch b := t.Bytes[i]; {
		case b == '\\' && bytes.HasPrefix(t.Bytes[i:], []byte(`\\`)): // one backslash, as JSON writes it
			f.add(b, spelling{index: int32(i)})
			i++
		default:
			f.addDecoded(i)
		}
	}
	f.spellings = append(f.spellings, spelling{index: int32(len(t.Bytes))})
}

// copyPlain is decode for a text in which each byte stands for itself, as in most.
func (f *Finder) copyPlain() {
	f.text = append(f.text, f.reading.Bytes...)
	for i := controls.Index(f.text, 0); i < len(f.text); i = controls.Index(f.text, i+1) {
		f.text[i] = ' '
	}
	for len(f.plainSpellings) <= len(f.text) {
		f.plainSpellings = append(f.plainSpellings, spelling{index: int32(len(f.plainSpellings))})
	}
	f.spellings = append(f.spellings, f.plainSpellings[:len(f.text)+1]...)
}

var controls = func() *simd.Set {
	var members []byte
	for c := range byte(' ') {
		members = append(members, c)
	}
	return simd.NewSet(string(members), simd.Enabled())
}()

func (f *Finder) add(b byte, s spelling) {
	f.text = append(f.text, b)
	f.spellings = append(f.spellings, s)
}

// addDecoded adds a byte of the reading.
func (f *Finder) addDecoded(i int) {
	t := f.reading
	b, c, s := t.Bytes[i], t.At(i), spelling{index: int32(i)}
	if c.IsEscaped() && utf8.RuneStart(b) {
		written := t.Written(i, c.End)
		// token=2E7F assigns, whatever quoted-printable says.
		isAssignment := c.IsQuoted() && b != '=' && IsTrigger(string(f.nameBefore(len(f.text))))
		if isAssignment || c.IsUnreadable() {
			for skew := range min(len(written), len(`\U0010FFFF`)) {
				f.add(written[skew], spelling{index: int32(i), skew: uint8(skew)})
			}
			return
		}
	}
	s.depth = c.Depth()
	switch {
	case b == 0: // the other half of UTF-16
	case b < ' ' && c.IsEscaped() && s.depth == 0:
		f.add(escapedBreak, s)
	default:
		f.add(max(b, ' '), s)
	}
}

// inSource returns where a position of the decoded text is in the source.
func (f *Finder) inSource(i int) int {
	s := f.spellings[i]
	return f.reading.Start(int(s.index)) + int(s.skew)
}
