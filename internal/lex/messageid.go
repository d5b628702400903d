package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/reading"
)

const (
	// maxHeader is how far before a message ID its header's name is looked for.
	maxHeader = 8 << 10
	// noHeader is the position of the header's name for an address that is no ID.
	noHeader = -1
)

// headerMemo remembers the last ID, so that a long References header is read once.
type headerMemo struct {
	start   int // of the last address that was judged, with its "<"; 0 if there is none
	nameEnd int // where its header's name ends, or noHeader
}

// isMessageID reports whether the address at text[start] is the value, or one of
// the values, of a header that holds message IDs. That may start many words back, so it is read as it is written.
func (l *Lexer) isMessageID(start int) bool {
	start = l.reading.Start(start)
	limit := max(start-maxHeader, 0)
	opened := l.idStart(start, limit)
	nameEnd := l.idHeader(opened, limit)
	l.header = headerMemo{start: opened, nameEnd: nameEnd}
	return nameEnd != noHeader && start-nameEnd < maxHeader-maxLocal
}

// idHeader walks back over IDs to a header's name, and returns where that ends, or noHeader.
func (l *Lexer) idHeader(i, limit int) int {
	text := l.reading.Source()
	for i > limit {
		if i == l.header.start {
			return l.header.nameEnd
		}
		for i > limit && l.isIDPadding(i-1) {
			i--
		}
		if i <= limit {
			return noHeader
		}
		if text[i-1] == ':' || text[i-1] == '=' {
			name := bytes.TrimRight(text[limit:i-1], `"\`) // the quote of a JSON key
			if endsInIDHeader(name) {
				return i
			}
			return noHeader
		}
		rest, isClosed := cutAnySuffix(text[limit:i], ">", "&gt;", `\u003e`)
		if !isClosed {
			return noHeader
		}
		end := limit + len(rest)
		i = l.idStart(end, limit)
		if bytes.IndexByte(text[i:end], '@') < 0 {
			return noHeader
		}
	}
	return noHeader
}

// idStart returns where the "<" is that opens the ID around text[i], or i if none does.
// An ID may hold characters that an address may not.
func (l *Lexer) idStart(i, limit int) int {
	for j := i; j > max(limit, i-maxLocal); j-- {
		switch c := l.reading.Source()[j-1]; c {
		case '<':
			return j - 1
		case ';', 'c': // the last bytes of its escapes
			rest, ok := cutAnySuffix(l.reading.Source()[:j], "&lt;", `\u003c`)
			if ok {
				return len(rest)
			}
		case '\r': // may be part of a soft break
		case '\n':
			if reading.IsBreak(l.reading.Source(), j-1) {
				return i
			}
		default:
			if isByte(c, terminator) {
				return i
			}
		}
	}
	return i
}

// isIDPadding reports whether text[i] may stand between a header's name and its IDs.
func (l *Lexer) isIDPadding(i int) bool {
	switch l.reading.Source()[i] {
	case ' ', '\t', ',', '"', '\\', '\r':
		return true
	case '\n': // a folded header
		return l.reading.Source()[i+1] == ' ' || l.reading.Source()[i+1] == '\t'
	}
	return false
}

// idHeaders are the headers and log fields that hold message IDs.
var idHeaders = [...]struct {
	name       string
	mayEndWord bool // OriginalMessageID counts; "preferences" does not
}{
	{"message-id", true}, {"message_id", true}, {"messageid", true}, {"msgid", true},
	{"content-id", false}, {"in-reply-to", false}, {"references", false}, {"cid", false},
}

// endsIDHeader says which lower-case bytes end one of idHeaders, to rule out most words at once.
var endsIDHeader = func() (ends [256]bool) {
	for _, header := range idHeaders {
		ends[header.name[len(header.name)-1]] = true
	}
	return ends
}()

func endsInIDHeader(text []byte) bool {
	if len(text) == 0 || !endsIDHeader[text[len(text)-1]|caseBit] {
		return false
	}
	for _, header := range &idHeaders {
		if hasSuffixFold(text, header.name) {
			before := text[:len(text)-len(header.name)]
			return header.mayEndWord || !endsInClass(before, alpha) || bytes.HasSuffix(before, []byte(`\n`))
		}
	}
	return false
}
