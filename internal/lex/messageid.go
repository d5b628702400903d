package lex

import "bytes"

// maxHeader is how far before a message ID its header's name is looked for.
const maxHeader = 8 << 10

// headerMemo remembers the last ID, so that a long References header is read once.
type headerMemo struct {
	start int // of the last address that was judged, with its "<"; 0 if there is none
	name  int // where its header's name ends, or -1 if it is no ID
}

// isMessageID reports whether the address at text[start] is the value, or one of
// the values, of a header that holds message IDs.
func (l *Lexer) isMessageID(start int) bool {
	limit := max(start-maxHeader, 0)
	opened := l.idStart(start, limit)
	name := l.idHeader(opened, limit)
	l.header = headerMemo{opened, name}
	return name >= 0 && start-name < maxHeader-maxLocal
}

// idHeader walks back over IDs to a header's name, and returns where that ends, or -1.
func (l *Lexer) idHeader(i, limit int) int {
	text := l.text
	for i > limit {
		if i == l.header.start {
			return l.header.name
		}
		for i > limit && l.isIDPadding(i-1) {
			i--
		}
		if i <= limit {
			break
		}
		before := text[limit:i]
		if last := text[i-1]; last == ':' || last == '=' {
			if isIDHeader(bytes.TrimRight(before[:len(before)-1], `"\`)) {
				return i
			}
			break
		}
		rest, ok := cutAnySuffix(before, ">", "&gt;", `\u003e`)
		if !ok {
			break
		}
		end := limit + len(rest)
		if i = l.idStart(end, limit); bytes.IndexByte(text[i:end], '@') < 0 {
			break
		}
	}
	return -1
}

// idStart returns where the "<" is that opens the ID around text[i], or i if none does.
// An ID may hold characters that an address may not.
func (l *Lexer) idStart(i, limit int) int {
	for j := i; j > max(limit, i-maxLocal); j-- {
		switch c := l.text[j-1]; {
		case c == '<':
			return j - 1
		case c == ';' || c == 'c':
			if rest, ok := cutAnySuffix(l.text[:j], "&lt;", `\u003c`); ok {
				return len(rest)
			}
		case class[c]&terminator != 0 && c != '\r' && (c != '\n' || !isSoftBreak(l.text, j-1)):
			return i
		}
	}
	return i
}

// isIDPadding reports whether text[i] may stand between a header's name and its IDs.
func (l *Lexer) isIDPadding(i int) bool {
	switch l.text[i] {
	case ' ', '\t', ',', '"', '\\', '\r':
		return true
	case '\n': // a folded header
		return l.text[i+1] == ' ' || l.text[i+1] == '\t'
	}
	return false
}

func isIDHeader(before []byte) bool {
	if len(before) == 0 || bytes.IndexByte([]byte("dos"), before[len(before)-1]|0x20) < 0 {
		return false
	}
	for _, name := range [...]string{"message-id", "message_id", "messageid", "msgid", "content-id", "in-reply-to", "references", "cid"} {
		if hasSuffixFold(before, name) {
			rest := before[:len(before)-len(name)]
			// X-Original-Message-ID counts; "preferences" does not.
			return len(rest) == 0 || class[rest[len(rest)-1]]&alpha == 0 || bytes.HasSuffix(rest, []byte(`\n`)) || name[0] == 'm'
		}
	}
	return false
}

// cutAnySuffix looks at the last byte first, which settles nearly every call.
func cutAnySuffix(text []byte, suffixes ...string) ([]byte, bool) {
	for _, suffix := range suffixes {
		if n := len(text) - len(suffix); n >= 0 && text[len(text)-1] == suffix[len(suffix)-1] && string(text[n:]) == suffix {
			return text[:n], true
		}
	}
	return text, false
}
