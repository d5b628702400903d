package baseline

import (
	"strings"
	"unicode/utf8"
)

// A flatReader reads JSON objects as domscan writes them, many times faster than
// encoding/json: no white space, and only strings, whole numbers and null as values.
// It declines every other line, valid or not, and leaves it to decodeObject.
type flatReader struct {
	members []member // of earlier lines, by position, so that a name is looked up once
}

type member struct {
	label string // the name with its quotes and colon
	field field
}

// read fills in r, or reports false and leaves anything in it.
func (f *flatReader) read(line string, r *row) bool {
	*r = row{}
	rest, more := strings.CutPrefix(line, "{")
	for position := 0; more; position++ {
		m, ok := f.memberAt(position, rest)
		if !ok {
			return false
		}
		rest = rest[len(m.label):]
		cell, length, isVerbatim := flatValue(rest)
		if length == 0 || m.field != noField && !isVerbatim {
			return false
		}
		r.set(m.field, cell)
		rest = rest[length:]
		if rest == "}" {
			return true
		}
		rest, more = strings.CutPrefix(rest, ",")
	}
	return false
}

// memberAt reads the name that starts text.
func (f *flatReader) memberAt(position int, text string) (member, bool) {
	if position < len(f.members) && strings.HasPrefix(text, f.members[position].label) {
		return f.members[position], true
	}
	name, length, isVerbatim := flatString(text)
	if !isVerbatim || !strings.HasPrefix(text[length:], ":") {
		return member{}, false
	}
	m := member{label: text[:length+len(":")], field: fieldOf(name)}
	f.members = append(f.members[:position], m)
	return m, true
}

// flatValue reads the value that starts text. length is 0 if it cannot.
// cell is the value's only if isVerbatim.
func flatValue(text string) (cell string, length int, isVerbatim bool) {
	switch {
	case strings.HasPrefix(text, `"`):
		return flatString(text)
	case strings.HasPrefix(text, "null"):
		return "", len("null"), true
	case strings.HasPrefix(text, "0"): // JSON allows no digit after it
		return "", len("0"), true
	}
	for length < len(text) && '0' <= text[length] && text[length] <= '9' {
		length++
	}
	return "", length, true
}

// flatString reads the string that starts text. length is 0 if there is no valid one.
// isVerbatim says that inside is ASCII without an escape, and so needs no decoding.
func flatString(text string) (inside string, length int, isVerbatim bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0, false
	}
	isVerbatim = true
	for i := 1; i < len(text); i++ {
		c := text[i]
		switch {
		case isVerbatimByte[c]:
		case c == '"':
			return text[1:i], i + 1, isVerbatim
		case c >= utf8.RuneSelf:
			isVerbatim = false
		case c == '\\' && isEscape(text[i+1:]):
			isVerbatim = false
			i++ // the next byte may be a quote
		default:
			return "", 0, false
		}
	}
	return "", 0, false
}

var isVerbatimByte = func() (verbatim [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		verbatim[c] = c != '"' && c != '\\'
	}
	return verbatim
}()

// isEscape reports whether text may follow a backslash.
func isEscape(text string) bool {
	const hexDigits = 4
	if hex, ok := strings.CutPrefix(text, "u"); ok {
		return len(hex) >= hexDigits && strings.Trim(hex[:hexDigits], "0123456789abcdefABCDEF") == ""
	}
	return text != "" && strings.IndexByte(`"\/bfnrt`, text[0]) >= 0
}
