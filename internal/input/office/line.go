package office

import (
	"bytes"
	"strings"
)

// A line is a paragraph, a frame or a cell.
type line struct {
	text  []byte // as it is shown
	aside []byte // such as its links and its fields' codes
	// former is the text with what is deleted or hidden, and without what is inserted. unshown are those places in it.
	former  []byte
	unshown [][2]int

	depth    int // of its element
	takesAll bool
}

func (l *line) reset(depth int, takesAll bool) {
	*l = line{text: l.text[:0], aside: l.aside[:0], former: l.former[:0], unshown: l.unshown[:0], depth: depth, takesAll: takesAll}
}

// oneLine takes out what would start another line or cell.
var oneLine = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

// A revision says in which versions of its paragraph some text is.
type revision uint8

const (
	kept revision = iota
	inserted
	removed // or hidden
)

func (l *line) add(text string, r revision) {
	text = oneLine.Replace(text)
	if r != removed {
		l.text = append(l.text, text...)
	}
	if r == removed {
		l.unshown = append(l.unshown, [2]int{len(l.former), len(l.former) + len(text)})
	}
	if r != inserted {
		l.former = append(l.former, text...)
	}
}

// whole returns the text, followed by the aside and by the whole words that have something unshown in them.
func (l *line) whole() []byte {
	text, done := l.text, 0
	if aside := bytes.TrimSpace(l.aside); len(aside) > 0 {
		text = append(append(text, ' '), aside...)
	}
	for _, place := range l.unshown {
		words := bytes.TrimRight(l.former[place[0]:place[1]], " ")
		end := place[0] + len(words)
		if end <= done || len(words) == 0 {
			continue
		}
		first := max(end-len(bytes.TrimLeft(words, " ")), done)
		start := done + bytes.LastIndexByte(l.former[done:first], ' ') + 1
		restOfWord, _, _ := bytes.Cut(l.former[end:], []byte(" "))
		done = end + len(restOfWord)
		text = append(append(text, ' '), l.former[start:done]...)
	}
	return text
}
