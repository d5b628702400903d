package lex

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// contextReach is how many bytes on each side of a bare name or an address can say something of it.
// A Window has far more than that around every candidate, unless the candidate's line ends first.
const contextReach = 80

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

// nearbyBuffers hold the sides of a name that have escapes.
type nearbyBuffers struct{ before, after []byte }

// nearby returns the text around text[start:end].
func (l *Lexer) nearby(start, end int) nearby {
	text := l.text
	from, hasEscapeBefore := start, false
	for limit := max(start-contextReach, 0); from > limit && !isLineEnd(text[from-1]); from-- {
		hasEscapeBefore = hasEscapeBefore || l.table.openings.has(text[from-1], text[from])
	}
	to, hasEscapeAfter := end, false
	for limit := min(end+contextReach, len(text)); to < limit && !isLineEnd(text[to]); to++ {
		hasEscapeAfter = hasEscapeAfter || l.table.openings.startsAt(text, to)
	}
	near := nearby{before: view.String(text[from:start]), after: view.String(text[end:to])}
	startsLine := start-from < contextReach
	near.isIndented = startsLine && startsWithAny(near.before, blanks)
	if hasEscapeBefore {
		l.sides.before = l.decoder.Append(l.sides.before[:0], text[from:start], anyLevel)
		near.before = view.String(l.sides.before)
		near.before = near.before[strings.LastIndexByte(near.before, '\n')+1:]
	}
	if hasEscapeAfter {
		l.sides.after = l.decoder.Append(l.sides.after[:0], text[end:to], anyLevel)
		near.after, _, _ = strings.Cut(view.String(l.sides.after), "\n")
	}
	return near
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// isQuoted reports whether the name starts a string.
func (n nearby) isQuoted() bool { return endsInAny(n.before, quoteMarks) }

func startsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[0]) >= 0 }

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
