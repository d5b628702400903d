package embedded

import (
	"bytes"
	"encoding/base64"
	"slices"

	"github.com/domscan/domscan/internal/ascii"
)

const base64Encoding = "base64"

// fullBase64Line is shorter than most encoders' lines, and longer than a word.
const fullBase64Line = 40

var isBase64Letter = byteSet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")

// isMostlyBase64 tells a line of it from text. RFC 2045 has readers ignore stray characters, so some are allowed.
func isMostlyBase64(text []byte) bool {
	text = withoutDelimiter(text)
	strays := countStrays(text)
	if isSpacedBase64(text) {
		return true
	}
	const lettersPerStray = 12
	return len(text) > strays && strays <= max(1, len(text)/lettersPerStray) && !bytes.Contains(text, []byte("://")) && bytes.IndexByte(text, '@') < 0
}

// isSpacedBase64 reports whether a line has only its letters and blanks, and is unlike words: it has capitals within them.
func isSpacedBase64(text []byte) bool {
	hasInnerCapital := false
	for i, c := range text {
		if !isBase64Letter[c] && c != '=' && !ascii.IsBlank(c) {
			return false
		}
		hasInnerCapital = hasInnerCapital || i > 0 && 'A' <= c && c <= 'Z' && !ascii.IsBlank(text[i-1]) && text[i-1] > 'Z'
	}
	words := bytes.Fields(text)
	isInGroups := len(words) > 1 && !slices.ContainsFunc(words[:len(words)-1], func(word []byte) bool { return len(word)%4 != 0 })
	const leastOfUneven = 24
	return hasInnerCapital && (isInGroups || len(text) >= leastOfUneven && len(text) >= 8*len(words))
}

func countStrays(text []byte) (strays int) {
	for _, c := range bytes.TrimLeft(text, " \t") {
		if !isBase64Letter[c] && c != '=' {
			strays++
		}
	}
	return strays
}

// withoutDelimiter cuts off one that lacks the line end before it.
func withoutDelimiter(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte("--"))
	return text
}

func isLongBase64(line []byte) bool {
	text := trimEnd(line)
	return len(text) >= fullBase64Line && bytes.IndexByte(text, ' ') < 0 && isMostlyBase64(text)
}

// openBase64 opens the lines of base64 that come next, if there are any.
func (m *mail) openBase64(e *entity) {
	for line := m.peekLine(); len(line) > 0 && len(trimEnd(line)) == 0; line = m.peekLine() {
		m.pass(line)
	}
	if isMostlyBase64(trimEnd(m.peekLine())) {
		body := &base64Body{mail: m}
		m.openBody(e, body.next)
	}
}

// A base64Body decodes lines of any length.
type base64Body struct {
	mail *mail
	rest []byte // the letters of a group of four that the last line left open

	longest, last int // the lengths of its lines
	isPadded      bool
	followsBlank  bool
	followsClean  bool
	uncleanUntil  int64 // the offset up to which appendFullLines has failed
}

// next is its nextLine.
func (b *base64Body) next(decoded []byte) ([]byte, error) {
	if longer, ok := b.appendFullLines(decoded); ok {
		return longer, nil
	}
	m := b.mail
	line := m.peekLine()
	text := trimEnd(line)
	switch {
	case m.endsBody(line):
		return b.end(decoded, m.isInterrupted())
	case len(text) == 0:
		b.followsBlank = true
		m.skip(line)
		return decoded, nil
	case b.isFooter(text):
		return b.end(decoded, false)
	}
	longer, isClean := b.appendClean(decoded, text)
	switch {
	case isClean:
		m.skip(line)
	case b.mayGoOnWith(text) && m.canKeep():
		longer = b.appendLetters(decoded, withoutDelimiter(text))
		m.keep(line) // in case it is text after all
	default:
		return b.end(decoded, !b.followsBlank)
	}
	b.longest = max(b.longest, len(text))
	b.last = len(text)
	b.followsBlank = false
	b.followsClean = isClean
	return longer, nil
}

// mayGoOnWith is for a line that is not clean. A short one with a stray character, after a clean one, is rather a word.
func (b *base64Body) mayGoOnWith(text []byte) bool {
	isWord := b.followsClean && len(text) < fullBase64Line && countStrays(withoutDelimiter(text)) > 0
	return isSpacedBase64(text) || !isWord && isMostlyBase64(text)
}

// isFooter reports whether a line after what looks like the body's end is a few words, though it may have only base64's letters.
func (b *base64Body) isFooter(text []byte) bool {
	mayHaveEnded := b.isPadded || b.followsBlank && b.longest >= fullBase64Line
	isWholeGroups := len(text)%4 == 0 && bytes.IndexByte(text, ' ') < 0
	return mayHaveEnded && !isWholeGroups && !isLongBase64(text)
}

// end says whether the body is cut short. Padding proves that it is not. Otherwise any of these shows it:
//
//   - Its last line is a full one, and what follows is not what should (isUnexpected).
//   - The text ends within a line, and within a group of four or a multipart.
//   - A single letter is left over.
func (b *base64Body) end(decoded []byte, isUnexpected bool) ([]byte, error) {
	m := b.mail
	stopsAtFullLine := isUnexpected && b.last == b.longest && b.last >= fullBase64Line
	stopsInLine := !m.atLineStart && (len(b.rest) > 0 || m.inPart)
	isCut := !b.isPadded && (stopsAtFullLine || stopsInLine || len(b.rest) == 1)
	return b.appendRest(decoded), m.endOfBody(isCut)
}

// appendClean is the short way for the usual line: whole groups, after other whole groups.
func (b *base64Body) appendClean(decoded, text []byte) (_ []byte, ok bool) {
	if len(b.rest) > 0 {
		return decoded, false
	}
	longer, err := base64.StdEncoding.AppendDecode(decoded, text)
	if err != nil {
		return decoded, false
	}
	b.isPadded = text[len(text)-1] == '='
	return longer, true
}

// appendLetters decodes any line. Padding ends a group wherever it stands, and other strays are ignored.
func (b *base64Body) appendLetters(decoded, text []byte) []byte {
	for _, c := range text {
		switch {
		case isBase64Letter[c]:
			b.rest = append(b.rest, c)
			b.isPadded = false
		case c == '=':
			decoded = b.appendRest(decoded)
			b.isPadded = true
		}
	}
	whole := len(b.rest) &^ 3
	decoded, _ = base64.RawStdEncoding.AppendDecode(decoded, b.rest[:whole]) // they are all letters
	b.rest = append(b.rest[:0], b.rest[whole:]...)
	return decoded
}

// appendRest decodes the letters in hand, of which the last group need not be whole.
func (b *base64Body) appendRest(decoded []byte) []byte {
	if len(b.rest)%4 == 1 { // which stands for nothing
		b.rest = b.rest[:len(b.rest)-1]
	}
	decoded, _ = base64.RawStdEncoding.AppendDecode(decoded, b.rest)
	b.rest = b.rest[:0]
	return decoded
}
