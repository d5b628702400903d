package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
)

// Windows programs leave UTF-16 within other text: PowerShell's >> appends it to a log, and executables hold
// their strings in it. A run is read as little-endian. In big-endian ASCII the same pairs of bytes start one byte later.
var utf16Layer = Layer{
	Via:         record.UTF16,
	Openings:    []Opening{{First: byteRange('!', '~'), Second: "\x00", Third: byteRange(1, 0xFF)}},
	Run:         readUTF16,
	MaySpanLine: func(text []byte) bool { return endsIn(text, "\x00") },
}

const (
	unitSize = 2
	// lastUnitBlock is the second byte of an Arabic letter. Other text does not have such control
	// characters, so a run has the letters of the scripts up to that one.
	lastUnitBlock = 0x06
	// leastUnits is the fewest ASCII characters that a run has.
	leastUnits = len("::1")
)

// UTF16Sign returns the sign that a unit at a position is.
func UTF16Sign(at int) Sign { return Sign{At: int32(at), Layer: utf16Index} }

var utf16Index = layerOf(record.UTF16)

// IsUTF16At reports whether a unit of a run starts at text[i].
func IsUTF16At(text []byte, i int) bool {
	if _, isUnit := unitAt(text, i); !isUnit {
		return false
	}
	_, follows := unitAt(text, i-unitSize)
	_, precedes := unitAt(text, i+unitSize)
	return follows || precedes
}

// unitAt returns the character whose unit starts at text[i]. An LF is none.
func unitAt(text []byte, i int) (r rune, ok bool) {
	if i < 0 || i+1 >= len(text) || text[i+1] > lastUnitBlock || text[i] == '\n' || text[i] == 0 {
		return 0, false
	}
	r = rune(text[i]) | rune(text[i+1])<<8
	if r < utf8.RuneSelf {
		return r, isTextByte(text[i])
	}
	return r, isUnitLetter(r)
}

func isUnitLetter(r rune) bool { return r>>8 <= lastUnitBlock && idn.IsLetter(r) }

// unitOfRun is unitAt. It may take an LF too.
func (r *Runs) unitOfRun(i int) (c rune, ok bool) {
	if r.JoinsUTF16Lines && hasPrefix(r.parent.Text, i-1, "\x00\n\x00") {
		return '\n', true
	}
	return unitAt(r.parent.Text, i)
}

func readUTF16(r *Runs, sign Sign) {
	text, start, done := r.parent.Text, int(sign.At), r.progress(sign, unitSize)
	if start < int(*done) || !IsUTF16At(text, start) {
		return
	}
	for _, ok := r.unitOfRun(start - unitSize); ok; _, ok = r.unitOfRun(start - unitSize) {
		start -= unitSize
	}
	// The first unit may be the last letter of other text, and the NUL after that.
	mayStartLater := isTextByte(byteAt(text, start-1)) && byteAt(text, start-1) != '\n'
	switch {
	case r.everyReading && mayStartLater:
		r.transcode(start+unitSize, 2)
		*done = int32(r.transcode(start, 2))
	case endsCString(text, start):
		*done = int32(r.transcode(start+unitSize, 1))
	default:
		*done = int32(r.transcode(start, 1))
	}
}

// transcode gives the run at start as UTF-8, and returns its end.
func (r *Runs) transcode(start, readings int) (end int) {
	text, v := r.parent.Text, &r.run
	v.Reset(r.parent)
	asciiStart, asciiCount := start, 0
	endASCII := func() {
		if asciiStart < end {
			v.endPiece(asciiStart, end, record.UTF16)
		}
	}
	for end = start; ; end += unitSize {
		c, ok := r.unitOfRun(end)
		if !ok {
			break
		}
		if c < utf8.RuneSelf {
			v.Text = append(v.Text, byte(c))
			asciiCount++
			continue
		}
		endASCII()
		v.Put(runeEdit(end, end+unitSize, record.UTF16, c))
		asciiStart = end + unitSize
	}
	endASCII()
	// Big-endian text starts with a unit's high byte, and its last letter has no NUL after it.
	if mayBeBigEndian := start > 0 && start < end && text[start-1] <= lastUnitBlock; mayBeBigEndian && ascii.IsAlnum(byteAt(text, end)) {
		v.Put(ByteEdit(end, end+1, record.UTF16, text[end]))
		end++
	}
	if asciiCount >= leastUnits {
		r.visit(v, readings)
	}
	return end
}

// endsCString reports whether what reads as a run's first unit is the last letter and the NUL of a string
// in a binary file. Such a string follows another NUL, where a text's word follows a line's start.
func endsCString(text []byte, i int) bool {
	start := runStart(text, i, wordReach, func(c byte) bool { return ' ' <= c && c <= '~' })
	followsNUL := start > 0 && text[start-1] == 0 && !bytes.HasSuffix(text[:start], []byte("\n\x00"))
	return followsNUL && i-start > 1
}
