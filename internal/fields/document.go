package fields

import (
	"bytes"
	"slices"
	"strings"
)

// A JSON document holds its records in an array, in {"Records":[…]}, or just one after the other.
// What lies between them is passed over without any state, so a chunk can start at any record.

// wrapperKey is CloudTrail's, and in lower case Azure's.
const wrapperKey = "records"

// jsonDocument returns a layout if the text is a document. It is not sure if it must see more.
func (d *detector) jsonDocument() (layout *Layout, isSure bool) {
	head := d.head
	start := skipSpace(head, len(head)-len(bytes.TrimPrefix(head, []byte(byteOrderMark))))
	document := &Layout{format: jsonDocument, lineEnd: '\n'}
	switch {
	case d.query.Delimiter != 0:
		return nil, true
	case start == len(head):
		return nil, d.isAll
	case head[start] == '[':
		return d.ifRecordsFollow(document, start+1)
	case head[start] != '{':
		return nil, true
	}
	if end := wrapperEnd(head, start); end > start && !d.wantsWrapper() {
		wrapped := &Layout{format: jsonDocument, lineEnd: '\n', isWrapped: true}
		if layout, isSure := d.ifRecordsFollow(wrapped, end); layout != nil || !isSure {
			return layout, isSure
		}
	}
	isDocument, isSure := d.spansOrSharesLines(start)
	if !isDocument {
		return nil, isSure
	}
	return document, true
}

func (d *detector) ifRecordsFollow(document *Layout, afterBracket int) (layout *Layout, isSure bool) {
	next := skipSpace(d.head, afterBracket)
	switch {
	case next == len(d.head):
		return nil, d.isAll
	case d.head[next] == '{' || d.head[next] == ']':
		return document, true
	}
	return nil, true
}

// wantsWrapper reports whether a field's path starts with the wrapper's key, which makes that part of the record.
func (d *detector) wantsWrapper() bool {
	return slices.ContainsFunc(d.query.names, func(name string) bool {
		first, _, _ := strings.Cut(name, ".")
		return strings.EqualFold(first, wrapperKey)
	})
}

// spansOrSharesLines tells a document from JSON Lines, whose first line may be cut short, by the object at start.
func (d *detector) spansOrSharesLines(start int) (isDocument, isSure bool) {
	firstLine, rest, hasLF := bytes.Cut(d.head[start:], []byte("\n"))
	if end, isClosed := d.reader.brackets.valueEnd(firstLine, 0); isClosed {
		after := bytes.TrimLeft(firstLine[end:], " \t")
		return len(after) > 0 && (after[0] == '{' || after[0] == ','), len(after) > 0 || hasLF || d.isAll
	}
	secondLine, _, hasSecondLF := bytes.Cut(rest, []byte("\n"))
	if len(secondLine) > longestLaterLine {
		return true, true
	}
	if !hasSecondLF && !d.isAll {
		return false, false
	}
	secondLine = bytes.TrimRight(secondLine, " \t\r")
	isRecordLine := bytes.HasPrefix(secondLine, []byte("{")) && bytes.HasSuffix(secondLine, []byte("}"))
	opensArray := bytes.HasSuffix(bytes.TrimSpace(firstLine), []byte("["))
	return !isRecordLine || opensArray, true
}

// wrapperEnd returns the index after {"Records":[ if that is at text[start], and else start.
func wrapperEnd(text []byte, start int) int {
	i := start
	for _, token := range [...]string{"{", `"` + wrapperKey + `"`, ":", "["} {
		i = skipSpace(text, i)
		if !bytes.EqualFold(text[i:min(i+len(token), len(text))], []byte(token)) {
			return start
		}
		i += len(token)
	}
	return i
}

// objectEnd returns the index after the first object from text[i] on, or else after the text that stands in the place of one.
func (l *Layout) objectEnd(f *bracketFinder, text []byte, i int) (end int, isComplete bool) {
	start := l.skipPunctuation(text, i)
	if byteAt(text, start) == '{' {
		return f.valueEnd(text, start)
	}
	end = f.nextObject(text, start)
	return end, end < len(text)
}

func (l *Layout) skipPunctuation(text []byte, i int) int {
	for i < len(text) {
		switch c := text[i]; {
		case isSpace(c), c == ',', c == '[', c == ']', c == '}':
			i++
		case bytes.HasPrefix(text[i:], []byte(byteOrderMark)):
			i += len(byteOrderMark)
		case l.isWrapped && wrapperEnd(text, i) > i:
			i = wrapperEnd(text, i)
		default:
			return i
		}
	}
	return i
}

// A bracketFinder follows the nesting of JSON without checking it.
type bracketFinder struct{ finder }

func newBracketFinder() bracketFinder { return bracketFinder{finder{set: bracketBytes()}} }

// valueEnd returns the index after the object or array at text[start], or len(text) if it is not closed.
func (f *bracketFinder) valueEnd(text []byte, start int) (end int, isClosed bool) {
	f.reset(text)
	depth := 0
	for i := f.nextBracket(start); i < len(text); i = f.nextBracket(i + 1) {
		if text[i] == '{' || text[i] == '[' {
			depth++
			continue
		}
		depth--
		if depth == 0 {
			return i + 1, true
		}
	}
	return len(text), false
}

// nextObject returns the first "{" outside strings from text[i] on, or len(text).
func (f *bracketFinder) nextObject(text []byte, i int) int {
	f.reset(text)
	for i = f.nextBracket(i); i < len(text) && text[i] != '{'; {
		i = f.nextBracket(i + 1)
	}
	return i
}

// nextBracket returns the first one outside strings from text[i] on, or len(text).
func (f *bracketFinder) nextBracket(i int) int {
	inString := false
	for i = f.next(i); i < len(f.text); i = f.next(i + 1) {
		switch c := f.text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case !inString:
			return i
		}
	}
	return len(f.text)
}
