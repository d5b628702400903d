package pattern

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/textfile"
)

// anyDelimiter holds the bytes that may divide cells.
const anyDelimiter = ",;\t|"

// isBlankRow reports whether a line has only empty cells.
func isBlankRow(line string) bool { return line == "" || consistsOf(line, anyDelimiter+`" `) }

// appendCells splits a line outside quotes at the delimiters, which are some of anyDelimiter.
func appendCells(cells []string, line, delimiters string) []string {
	quoted := false
	start := 0
	for i := range len(line) {
		switch c := line[i]; c {
		case '"':
			quoted = !quoted
		case ',', ';', '\t', '|':
			if !quoted && strings.IndexByte(delimiters, c) >= 0 {
				cells = append(cells, textfile.Cell(line[start:i]))
				start = i + 1
			}
		}
	}
	return append(cells, textfile.Cell(line[start:]))
}

// delimitersOf returns those that divide a header. In its rows, any other is a part of a cell.
func delimitersOf(header string) (delimiters string) {
	for _, delimiter := range strings.Split(anyDelimiter, "") {
		if len(appendCells(nil, header, delimiter)) > 1 {
			delimiters += delimiter
		}
	}
	return delimiters
}

// rowEnd returns where the row that starts text ends, given where its first line does.
// A quoted cell may hold line breaks, but a stray quote must not swallow other rows.
func rowEnd(text string, lineEnd int, delimiters string) int {
	isCellEdge := func(i int) bool {
		return i < 0 || i >= len(text) || text[i] == '\n' || strings.IndexByte(delimiters, text[i]) >= 0
	}
	end := lineEnd
	for i := 0; i < end; i++ {
		n := strings.IndexByte(text[i:end], '"')
		if n < 0 {
			break
		}
		opener := i + n
		i = closingQuote(text, opener+1)
		if i < 0 || !isCellEdge(opener-1) || !isCellEdge(i+1) {
			return lineEnd
		}
		if i > end {
			restOfLine, _, _ := strings.Cut(text[i:], "\n")
			end = i + len(restOfLine)
		}
	}
	return end
}

// closingQuote returns the first quote from text[i] on that is not doubled, or -1.
func closingQuote(text string, i int) int {
	for {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return -1
		}
		i += n
		if !strings.HasPrefix(text[i:], `""`) {
			return i
		}
		i += len(`""`)
	}
}

// withoutEmpty overwrites cells with those that are not empty.
func withoutEmpty(cells []string) []string {
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// wordsOf splits a cell at its spaces, and takes the quotes off each word.
func wordsOf(cell string) []string {
	words := strings.Fields(cell)
	for i, word := range words {
		words[i] = withoutMarkup(textfile.Cell(word))
	}
	return withoutEmpty(words)
}

// withoutMarkup takes off Markdown's backticks.
func withoutMarkup(word string) string { return strings.Trim(word, "`") }
