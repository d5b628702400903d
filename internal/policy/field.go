package policy

import "bytes"

// A fieldFinder finds one field of each line, and remembers where it is in the line that it saw last.
type fieldFinder struct {
	number    int  // of the field, from 1
	delimiter byte // 0 divides fields at spaces and tabs

	lineEnd    int
	start, end int
}

// holds reports whether text[i] is in the field. i must not go back.
func (f *fieldFinder) holds(text []byte, i int) bool {
	if i >= f.lineEnd {
		lineStart := f.lineEnd + bytes.LastIndexByte(text[f.lineEnd:i], '\n') + 1
		f.lineEnd = len(text)
		if length := bytes.IndexByte(text[i:], '\n'); length >= 0 {
			f.lineEnd = i + length + 1
		}
		line := bytes.TrimPrefix(text[lineStart:f.lineEnd], []byte("\uFEFF"))
		f.start, f.end = f.find(text[:f.lineEnd], f.lineEnd-len(line))
	}
	return f.start <= i && i < f.end
}

// find returns the field's span in the line that starts at line[next]. It is empty if the line has too few fields.
func (f *fieldFinder) find(line []byte, next int) (start, end int) {
	for range f.number {
		switch {
		case next > len(line):
			return 0, 0
		case f.delimiter == 0:
			start, end = nextWord(line, next)
		default:
			start, end = next, cellEnd(line, next, f.delimiter)
		}
		next = end + 1
	}
	return start, end
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// nextWord finds the field from line[i] on, where spaces and tabs divide fields,
// but not within "…" or a leading […].
func nextWord(line []byte, i int) (start, end int) {
	for i < len(line) && isBlank(line[i]) {
		i++
	}
	start = i
	if i < len(line) && line[i] == '[' {
		i += max(bytes.IndexByte(line[i:], ']'), 0)
	}
	for ; i < len(line) && !isBlank(line[i]); i++ {
		isEscaped := i > start && line[i-1] == '\\'
		if line[i] == '"' && !isEscaped {
			i = closingQuote(line, i)
		}
	}
	return start, i
}

// closingQuote returns the quote that closes the one at line[open], or open if none does.
func closingQuote(line []byte, open int) int {
	for i := open; ; {
		n := bytes.IndexByte(line[i+1:], '"')
		if n < 0 {
			return open
		}
		i += n + 1
		if backslashes := i - len(bytes.TrimRight(line[:i], `\`)); backslashes%2 == 0 {
			return i
		}
	}
}

// cellEnd returns the delimiter after the CSV cell at line[i], or len(line).
func cellEnd(line []byte, i int, delimiter byte) int {
	for i < len(line) && line[i] == ' ' && delimiter != ' ' {
		i++
	}
	for i < len(line) && line[i] == '"' { // a doubled quote closes and opens again
		n := bytes.IndexByte(line[i+1:], '"')
		if n < 0 {
			return len(line)
		}
		i += n + 2
	}
	if n := bytes.IndexByte(line[i:], delimiter); n >= 0 {
		return i + n
	}
	return len(line)
}
