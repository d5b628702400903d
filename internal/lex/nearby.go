package lex

import (
	"math/bits"
	"strings"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// contextReach is how many bytes on each side of a bare name or an address can say something of it.
// A Window has far more than that around every candidate, unless the candidate's line ends first.
const contextReach = simd.Window

const (
	blanks     = " \t"
	quoteMarks = "\"'`"
)

// nearby is the text on either side of a bare name, within its line and contextReach, with
// its escapes undone. It is valid until the lexer reads that of another name.
type nearby struct {
	before, after string
	isIndented    bool // its line starts with a blank, within reach
}

// A nearbyReader reads the sides of names.
type nearbyReader struct {
	decoder  escape.Decoder
	openings simd.Triples
	plain    *simd.Set // the bytes that neither end a line nor open an escape

	before, after []byte // the sides that had escapes
}

func newNearbyReader(c *Config) nearbyReader {
	r := nearbyReader{decoder: c.Decoder(), openings: triplesOf(c.Decoder().Openings())}
	plain := []byte(blanks) // an escape that starts with a space has another opening after it
	for c := byte('!'); c <= '~'; c++ {
		if !r.openings.HasFirst(c) {
			plain = append(plain, c)
		}
	}
	r.plain = simd.NewSet(string(plain), !c.Portable)
	return r
}

// read returns the text around text[start:end].
func (r *nearbyReader) read(text []byte, start, end int) nearby {
	before, hasEscape := r.lastLine(text[max(start-contextReach, 0):start])
	startsLine := len(before) < contextReach
	near := nearby{before: view.String(before), isIndented: startsLine && startsWithAny(view.String(before), blanks)}
	if hasEscape {
		r.before = r.decoder.Append(r.before[:0], before, anyLevel)
		near.before = view.String(r.before)
		near.before = near.before[strings.LastIndexByte(near.before, '\n')+1:]
	}
	after, hasEscape := r.firstLine(text[end:min(end+contextReach, len(text))])
	near.after = view.String(after)
	if hasEscape {
		r.after = r.decoder.Append(r.after[:0], after, anyLevel)
		near.after, _, _ = strings.Cut(view.String(r.after), "\n")
	}
	return near
}

// lastLine returns what follows the last line end of a side, and whether that may have an escape.
func (r *nearbyReader) lastLine(side []byte) (line []byte, hasEscape bool) {
	for stops := r.stopsIn(side); stops != 0; {
		i := bits.Len64(stops) - 1
		if isLineEnd(side[i]) {
			return side[i+1:], hasEscape
		}
		hasEscape = hasEscape || r.openings.StartsAt(side, i)
		stops &^= 1 << i
	}
	return side, hasEscape
}

// firstLine is lastLine for what precedes the first line end.
func (r *nearbyReader) firstLine(side []byte) (line []byte, hasEscape bool) {
	for stops := r.stopsIn(side); stops != 0; stops &= stops - 1 {
		i := bits.TrailingZeros64(stops)
		if isLineEnd(side[i]) {
			return side[:i], hasEscape
		}
		hasEscape = hasEscape || r.openings.StartsAt(side, i)
	}
	return side, hasEscape
}

// stopsIn returns a bit for each byte of a side that is not plain.
func (r *nearbyReader) stopsIn(side []byte) uint64 {
	if len(side) == contextReach {
		plain, _ := r.plain.Match((*[contextReach]byte)(side))
		return ^plain
	}
	var padded [contextReach]byte
	copy(padded[:], side)
	plain, _ := r.plain.Match(&padded)
	return ^plain & (1<<len(side) - 1)
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// isQuoted reports whether the name starts a string.
func (n nearby) isQuoted() bool { return endsInAny(n.before, quoteMarks) }

// isJSONValue reports whether the name starts the string that a key in JSON has for its value.
func (n nearby) isJSONValue() bool {
	return strings.HasSuffix(n.before, jsonValueStart) || strings.HasSuffix(n.before, `": "`)
}

const jsonValueStart = `":"`

func startsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[0]) >= 0 }

func startsWithClass(s string, classes charClass) bool { return s != "" && isByte(s[0], classes) }

func endsInClassOf(s string, classes charClass) bool { return s != "" && isByte(s[len(s)-1], classes) }

func endsInAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[len(s)-1]) >= 0 }

// cutFirst splits s after the bytes of the classes that it starts with.
func cutFirst(s string, classes charClass) (word, rest string) {
	i := 0
	for i < len(s) && isByte(s[i], classes) {
		i++
	}
	return s[:i], s[i:]
}

// cutLast splits s before the bytes of the classes that it ends in.
func cutLast(s string, classes charClass) (rest, word string) {
	i := len(s)
	for i > 0 && isByte(s[i-1], classes) {
		i--
	}
	return s[:i], s[i:]
}

// A wordSet holds the words of a list.
type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// appendFolded appends the letters and digits of word in lower case, so that server_name and ServerName are one.
func appendFolded(dst []byte, word string) []byte {
	for _, c := range []byte(word) {
		if isByte(c, alnum) {
			dst = append(dst, c|caseBit) // a digit has that bit already
		}
	}
	return dst
}

// hasFolded reports whether the set has the word as appendFolded writes it.
func (set wordSet) hasFolded(word string) bool {
	var buffer [contextReach]byte
	return set[string(appendFolded(buffer[:0], word))]
}
