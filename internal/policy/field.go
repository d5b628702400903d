package policy

import "bytes"

// A fieldFinder knows where the wanted field is in the line that it saw last.
type fieldFinder struct{ lineEnd, start, end int }

// holds reports whether text[i] is in field n of its line. i must not go back.
func (f *fieldFinder) holds(text []byte, i, n int, delimiter byte) bool {
	if i >= f.lineEnd {
		lineStart := f.lineEnd + bytes.LastIndexByte(text[f.lineEnd:i], '\n') + 1
		f.lineEnd = len(text)
		if length := bytes.IndexByte(text[i:], '\n'); length >= 0 {
			f.lineEnd = i + length + 1
		}
		line := text[:f.lineEnd]
		f.end = f.lineEnd - len(bytes.TrimPrefix(line[lineStart:], []byte("\uFEFF"))) - 1
		for ; n > 0 && f.end < len(line); n-- {
			if f.start = f.end + 1; delimiter == 0 {
				f.start, f.end = nextWord(line, f.start)
			} else {
				f.end = cellEnd(line, f.start, delimiter)
			}
		}
		if n > 0 {
			f.start = f.end
		}
	}
	return f.start <= i && i < f.end
}

// nextWord finds the field from line[i] on, where spaces and tabs divide fields,
// but not within "…" or a leading […].
func nextWord(line []byte, i int) (start, end int) {
	for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
		i++
	}
	start = i
	if i < len(line) && line[i] == '[' {
		i += max(bytes.IndexByte(line[i:], ']'), 0)
	}
	for ; i < len(line) && line[i] != ' ' && line[i] != '\t'; i++ {
		if line[i] == '"' && (i == start || line[i-1] != '\\') {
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
