package parse

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

// Value reads a field's value, text[start:end], if all of it is one URL, email, host or address.
// The hit's host may lie in text.
func (p *Parser) Value(h *lex.Hit, text []byte, start, end int) bool {
	if p.readPlain(h, text, start, end) {
		return true
	}
	value := bytes.TrimFunc(text[start:end], isPadding)
	if len(value) == 0 || len(value) > lex.MaxMatch || !isOneWord(value) || isListOfURLs(value) {
		return false
	}
	*h = p.Whole(text, start, end)
	hasScheme := h.Authority > h.Start
	switch {
	case h.ContextReason != record.NoReason:
		return false
	case h.Kind == record.RelativeURL:
		return true
	case h.Kind == record.IP:
		inside, isBracketed := bytes.CutPrefix(h.Host, []byte("["))
		inside, isClosed := bytes.CutSuffix(inside, []byte("]"))
		_, isIPv6 := host.Literal(string(inside), h.Origin)
		return !isBracketed || isClosed && isIPv6
	case hasScheme:
		return isName(h.Host) || looksLikeAddress(h.Host)
	}
	isList := bytes.ContainsAny(text[h.Start:h.HostStart], ",;|")
	isOnlyHost := h.Kind == record.Email || h.HostStart == h.Start && h.Path == h.End
	hasDot := bytes.IndexByte(h.Host, '.') >= 0 // which text/html lacks
	return isName(h.Host) && endsInWord(h.Host) && !isList && (isOnlyHost || hasDot)
}

// isOneWord reports whether a value is free of spaces, and of what surrounds a URL in a text.
func isOneWord(value []byte) bool {
	isASCII := true
	for _, c := range value {
		if c <= ' ' || c == '"' || c == '<' || c == '>' || c == '\\' {
			return false
		}
		isASCII = isASCII && c < utf8.RuneSelf
	}
	return isASCII || !bytes.ContainsFunc(value, unicode.IsSpace)
}

// isListOfURLs reports whether a URL follows a comma, a semicolon or a bar.
func isListOfURLs(value []byte) bool {
	for {
		before, after, found := bytes.Cut(value, []byte("://"))
		if !found {
			return false
		}
		before = bytes.TrimRightFunc(before, isLetter)
		if len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], ",;|") {
			return true
		}
		value = after
	}
}

// isName reports whether a host has only the characters of a name, or of a certificate's wildcard.
func isName(name []byte) bool {
	isForeign := func(r rune) bool {
		if r < utf8.RuneSelf {
			return !isLetter(r) && !isDigit(r) && r != '.' && r != '-' && r != '_'
		}
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}
	name = bytes.TrimPrefix(name, []byte("*."))
	return len(name) > 0 && !bytes.ContainsFunc(name, isForeign) && !idn.MixesScripts(name)
}

// endsInWord reports whether a name's last label has a letter, unlike a number, a date or a version.
func endsInWord(name []byte) bool {
	name = bytes.TrimSuffix(name, []byte("."))
	return bytes.ContainsFunc(name[bytes.LastIndexByte(name, '.')+1:], unicode.IsLetter)
}

// OddName reads a value that is a name but for some bytes before its last two labels, as DNS tunnels make them. It gets
// a hit that is rejected. Unless the value is known to be a question's, it must be more plainly a name than a path or a list.
func OddName(h *lex.Hit, text []byte, start, end int, list *trie.Trie, isQuestion bool) bool {
	value := bytes.TrimSuffix(text[start:end], []byte("."))
	odd := bytes.LastIndexFunc(value, func(r rune) bool { return !isLetter(r) && !isDigit(r) && r != '.' && r != '-' && r != '_' })
	if odd < 0 || len(value) > lex.MaxMatch || bytes.Count(value[odd:], []byte(".")) < 2 || !endsInWord(value) {
		return false
	}
	isSentence := bytes.Count(value, []byte(" ")) > bytes.Count(value, []byte(`\ `))
	mayBeOther := value[0] == '/' || value[0] == '.' || bytes.ContainsAny(value, ",;|:@<>\"") || !host.IsComplete(list, value[odd+1:])
	if isSentence || bytes.Contains(value, []byte("://")) || bytes.IndexByte(value, '&') >= 0 && bytes.IndexByte(value, '=') >= 0 || mayBeOther && !isQuestion {
		return false
	}
	*h = lex.Hit{Host: text[start:end], Kind: record.Domain, ContextReason: record.InvalidHost, Anchor: int32(start), End: int32(end)}
	h.SpanBareHost(start, end)
	return true
}
