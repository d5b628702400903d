package decode

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// Narrow text that was appended to a file in UTF-16 is transcoded with the rest: each two of its bytes
// become one character, mostly a Chinese one. The openings are the characters that have a dot in one half, and no control character in the other.
var narrowLayer = Layer{
	Via: record.UTF16,
	Openings: []Opening{
		{First: byteRange(0xE2, 0xE7), Second: continuationBytes, Third: "\xae"},
		{First: "\xe2", Second: byteRange(0xB8, 0xBB)},
	},
	Run:         readNarrow,
	IsLeftAlone: true,
}

const (
	// misreadSize is what such a character takes in UTF-8.
	misreadSize = 3
	// leastMisread is the fewest of them that a run has.
	leastMisread = 3
)

// misreadAt returns the two bytes of ASCII that the character at text[i] may have been.
func misreadAt(text []byte, i int) (halves [unitSize]byte, ok bool) {
	if i < 0 {
		return halves, false
	}
	r, size := utf8.DecodeRune(text[i:])
	halves = [unitSize]byte{byte(r), byte(r >> 8)}
	return halves, size == misreadSize && isTextByte(halves[0]) && isTextByte(halves[1])
}

func readNarrow(r *Runs, sign Sign) {
	text, start, done := r.parent.Text, int(sign.At), r.progress(sign, 1)
	if start < int(*done) {
		return
	}
	for _, ok := misreadAt(text, start-misreadSize); ok; _, ok = misreadAt(text, start-misreadSize) {
		start -= misreadSize
	}
	end := start
	for _, ok := misreadAt(text, end); ok; _, ok = misreadAt(text, end) {
		end += misreadSize
	}
	*done = int32(end)
	for first := 0; first < unitSize && end-start >= leastMisread*misreadSize; first++ { // the file was little-endian or big-endian
		r.run.Reset(r.parent)
		for at := start; at < end; at += misreadSize {
			halves, _ := misreadAt(text, at)
			r.run.Put(textEdit(at, at+misreadSize, record.UTF16, string([]byte{halves[first], halves[1-first]})))
		}
		r.visit(&r.run, unitSize)
	}
}
