package fields

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
)

func skipBlanks(line []byte, i int) int {
	for i < len(line) && ascii.IsBlank(line[i]) {
		i++
	}
	return i
}

// nextWord finds the first word from line[i] on. Spaces and tabs divide words, but not within "…" or a leading […].
func nextWord(line []byte, i int) Span {
	start := skipBlanks(line, i)
	i = start
	if byteAt(line, i) == '[' {
		i += max(bytes.IndexByte(line[i:], ']'), 0)
	}
	for ; i < len(line) && !ascii.IsBlank(line[i]); i++ {
		if line[i] == '"' && (i == start || line[i-1] != '\\') {
			i = closingQuote(line, i)
		}
	}
	return Span{start, i}
}

// closingQuote returns the quote that closes the one at line[open], or open if none does. A backslash escapes one.
func closingQuote(line []byte, open int) int {
	for i := open; ; {
		n := bytes.IndexByte(line[i+1:], line[open])
		if n < 0 {
			return open
		}
		i += n + 1
		if backslashes := i - len(bytes.TrimRight(line[:i], `\`)); backslashes%2 == 0 {
			return i
		}
	}
}

// wordValue returns a word without the quotes, or the brackets that only hold it together.
func wordValue(line []byte, word Span, slots Slots) Value {
	text := line[word.Start:word.End]
	inner := Span{word.Start + 1, word.End - 1}
	switch {
	case len(text) < 2:
	case text[0] == '"' && text[len(text)-1] == '"':
		return escapedValue(line, inner, slots)
	case text[0] == '[' && text[len(text)-1] == ']' && bytes.IndexByte(text, ' ') >= 0:
		return Value{Span: inner, Slots: slots}
	}
	return Value{Span: word, Slots: slots}
}

// escapedValue returns the value of a span in which a backslash starts an escape.
func escapedValue(line []byte, span Span, slots Slots) Value {
	hasEscapes := slots != 0 && bytes.IndexByte(line[span.Start:span.End], '\\') >= 0
	return Value{Span: span, Slots: slots, escapes: escapesIf(hasEscapes, logEscapes)}
}
