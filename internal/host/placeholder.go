package host

import (
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/view"
)

// brackets are those in which templates write a placeholder. A longer opener comes before its start.
var brackets = [...]struct{ opener, closer string }{
	{"${{", "}}"}, {"{{", "}}"}, {"{%", "%}"}, {"${", "}"}, {"#{", "}"}, {"%{", "}"}, {"{", "}"}, {"$(", ")"}, {"%(", ")s"}, {"<%", "%>"},
}

// LongestPlaceholder is the most bytes that one has.
const LongestPlaceholder = 128

// PlaceholderLength returns that of the placeholder which a text starts with, or 0: ${X}, {{ x }}, $(x), $X, %s and the like.
func PlaceholderLength(written []byte) int {
	if len(written) < len("%s") || strings.IndexByte("${#%<([", written[0]) < 0 {
		return 0
	}
	if isPercentEscape := written[0] == '%' && '0' <= written[1] && written[1] <= '9' && len(written) > 2 && ascii.IsHexDigit(written[2]); isPercentEscape {
		return 0
	}
	text := view.String(written[:min(len(written), LongestPlaceholder)])
	text, _, _ = strings.Cut(text, "\n")
	for _, b := range &brackets {
		inside, isOpened := strings.CutPrefix(text, b.opener)
		if !isOpened {
			continue
		}
		n := closerIndex(inside, b.opener, b.closer)
		if isBlock := b.opener == "{" && strings.ContainsAny(inside[:max(n, 0)], " \""); n >= 0 && !isBlock {
			return len(b.opener) + n + len(b.closer)
		}
	}
	nameEnd := len(text) - len(strings.TrimLeftFunc(text[1:], isVariableRune))
	name, rest := text[1:nameEnd], text[nameEnd:]
	switch sign := text[0]; {
	case sign == '<', sign == '(', sign == '[':
		return labelLength(text)
	case name == "":
	case sign == '$':
		return nameEnd
	case sign == '%' && strings.HasPrefix(rest, "%") && strings.Trim(name[:min(len(name), len("2F"))], "0123456789abcdefABCDEF") != "":
		return nameEnd + len("%")
	case sign == '%' && (name[0] == 's' || name[0] == 'v' || name == "d"):
		return len("%s")
	}
	return 0
}

// closerIndex returns that of a placeholder's closer, past any placeholders of its kind within it, or -1.
func closerIndex(inside, opener, closer string) int {
	n := strings.Index(inside, closer)
	for n >= 0 && strings.Count(inside[:n], opener) > strings.Count(inside[:n], closer) {
		next := strings.Index(inside[n+1:], closer)
		if next < 0 {
			return -1
		}
		n += 1 + next
	}
	return n
}

// labelLength returns that of <region>, (a|b) or [1-3], if more of a name follows. Otherwise such brackets end a host.
func labelLength(text string) int {
	const openers, closers = "<([", ">)]"
	rest := strings.TrimLeftFunc(text[1:], func(r rune) bool { return isVariableRune(r) || r == '-' || r == '|' })
	isClosed := strings.HasPrefix(rest, closers[strings.IndexByte(openers, text[0]):][:1])
	if isClosed && len(rest) >= len(">.a") && (rest[1] == '.' || rest[1] == '-') && isVariableRune(rune(rest[2])) {
		return len(text) - len(rest) + len(">")
	}
	return 0
}

func isVariableRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

// HasPlaceholder reports whether a text has any.
func HasPlaceholder(text []byte) bool {
	for i := range text {
		if PlaceholderLength(text[i:]) > 0 {
			return true
		}
	}
	return false
}

// ReplacePlaceholders returns a text with what replace gives for each.
func ReplacePlaceholders(text string, replace func(placeholder string) string) string {
	var replaced []byte
	copied := 0
	for i := 0; i < len(text); i++ {
		if n := PlaceholderLength(view.Bytes(text[i:])); n > 0 {
			replaced = append(append(replaced, text[copied:i]...), replace(text[i:i+n])...)
			copied = i + n
			i = copied - 1
		}
	}
	if copied == 0 {
		return text
	}
	return string(replaced) + text[copied:]
}
