package decode

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// The escapes of JSON and other string literals, and the backslash that regular expressions, properties
// files and Markdown put before punctuation. They are one layer, since each must pass over the other's \\.
var backslashLayer = Layer{
	Via: record.JSON | record.Backslash,
	Openings: []Opening{
		{First: `\`},
		{First: `\`, Second: "u", Third: "0", MaySpellDelimiter: true},
		{First: `\`, Second: "x", Third: "2345", MaySpellDelimiter: true},
		{First: `\`, Second: ":@", MaySpellDelimiter: true},
		{First: `\`, Second: "/", MaySpellPrefix: true},
		{First: `\`, Second: "x", Third: "7", MaySpellPrefix: true},
	},
	Escape:      readBackslash,
	Odds:        oddsOfBackslash,
	MaySpanLine: func(text []byte) bool { return endsIn(withoutCR(text), `\`) },
}

const (
	// escapedInNames is the punctuation of a URL or an email that gets a backslash where JSON has none.
	escapedInNames = ".-_:@"
	// maxBackslashes is the longest run that is followed to its escape: JSON within JSON within JSON.
	maxBackslashes = 7
)

func isBackslash(c byte) bool { return c == '\\' }

func readBackslash(edits []Edit, text []byte, at int) []Edit {
	next, end := byteAt(text, at+1), at+len(`\n`)
	if c := escapedLetters[next]; c != 0 {
		return append(edits, ByteEdit(at, end, record.JSON, c))
	}
	switch {
	case next == '\\' && strings.IndexByte(escapedInNames, byteAt(text, runEnd(text, at, maxBackslashes, isBackslash))) >= 0:
		return append(edits, ByteEdit(at, end, record.Backslash, next))
	case next == '\\' || next == '/' || next == '"' || next == '\'':
		return append(edits, ByteEdit(at, end, record.JSON, next))
	case ascii.IsAlnum(next):
		return readNumberedEscape(edits, text, at)
	case isTextByte(next):
		return append(edits, ByteEdit(at, end, record.Backslash, next))
	}
	return edits
}

// escapedLetters holds what a backslash and a letter stand for. The classes of a regular expression only end a word.
var escapedLetters = [256]byte{
	'n': '\n', 'r': '\r', 't': '\t', 'e': esc, 'a': '\a', 'b': '\b', 'f': '\f', 'v': '\v',
	's': Divider, 'S': Divider, 'd': Divider, 'D': Divider, 'w': Divider, 'W': Divider, 'A': Divider, 'B': Divider,
}

// readNumberedEscape reads \x41, \101, \0, \u0041, \U00000041 and \u{41}.
func readNumberedEscape(edits []Edit, text []byte, at int) []Edit {
	letter, first := text[at+1], at+len(`\x`)
	r, end := rune(notANumber), 0
	switch {
	case (letter == 'u' || letter == 'x') && byteAt(text, first) == '{':
		end = runEnd(text, first+len("{"), len("10FFFF"), ascii.IsHexDigit) + len("}")
		if byteAt(text, end-1) == '}' {
			r = number(text, first+len("{"), end-first-len("{}"), 16)
		}
	case letter == 'x':
		if c, ok := hexByte(text, first); ok {
			return append(edits, ByteEdit(at, at+len(`\x41`), record.JSON, c))
		}
	case letter == 'u':
		r, end = utf16Escape(text, at)
	case letter == 'U':
		r, end = number(text, first, len("00000041"), 16), at+len(`\U00000041`)
	case ascii.IsDigit(letter):
		if value := number(text, at+1, len("101"), 8); value != notANumber && value <= 0xFF {
			return append(edits, ByteEdit(at, at+len(`\101`), record.JSON, byte(value)))
		}
		if letter == '0' {
			r, end = 0, first
		}
	}
	if r == notANumber || r > utf8.MaxRune {
		return edits
	}
	return append(edits, runeEdit(at, end, record.JSON, r))
}

// utf16Escape reads the \u0041 at text[at], and a second escape if the two are a surrogate pair.
func utf16Escape(text []byte, at int) (r rune, end int) {
	r, end = number(text, at+len(`\u`), len("0041"), 16), at+len(`\u0041`)
	if utf16.IsSurrogate(r) && hasPrefix(text, end, `\u`) {
		if pair := utf16.DecodeRune(r, number(text, end+len(`\u`), len("0041"), 16)); pair != utf8.RuneError {
			return pair, end + len(`\u0041`)
		}
	}
	return r, end
}

// oddsOfBackslash judges a run of backslashes by what follows it, so that \\ is undone only on the way to another escape.
func oddsOfBackslash(text []byte, edits []Edit) Odds {
	start := int(edits[0].Start)
	i := runEnd(text, start, maxBackslashes, isBackslash)
	run, next := i-start, byteAt(text, i)
	switch {
	case next == '/', next == '"', next == '\'', next == 'u' && number(text, i+1, len("0041"), 16) != notANumber:
		return Likely
	case strings.IndexByte(escapedInNames, next) >= 0:
		return likelyIf((run == 1 || run%2 == 0) && !isInWindowsPath(text, start, run))
	case isUsualLetterEscape(text, i):
		return likelyIf(run <= 2 && isLikelyLetterEscape(text, start, run))
	case run == 1 && int(edits[0].End) > start+len(`\b`) && !isInWindowsPath(text, start, run):
		return Unreadable // \351 may be octal or decimal, and of any encoding
	}
	return Unlikely
}

// isUsualLetterEscape reports whether text[i] starts what logs often have after a backslash, though a folder's name may too.
func isUsualLetterEscape(text []byte, i int) bool {
	switch byteAt(text, i) {
	case 'n', 'r', 't':
		return true
	case 'x':
		_, isByte := hexByte(text, i+1)
		return isByte
	}
	for _, usual := range [...]string{"000", "011", "012", "015", "040", "033[", "033]", "e[", "e]"} {
		if hasPrefix(text, i, usual) {
			return true
		}
	}
	return false
}

// isLikelyLetterEscape reports whether a run of one or two backslashes before a letter is no path's.
func isLikelyLetterEscape(text []byte, start, run int) bool {
	if run == 2 && (byteAt(text, start-1) == '\\' || startsShare(text, start) || !isInInnerString(text, start)) {
		return false
	}
	return text[start+run] == 'x' || !isInWindowsPath(text, start, run) && !followsFolder(text, start)
}

// isInInnerString reports whether text[i] is in a JSON string within a JSON string. The next quote is then an escaped one.
func isInInnerString(text []byte, i int) bool {
	const reach = 4 << 10
	rest, _, isClosed := bytes.Cut(text[i:min(len(text), i+reach)], []byte(`"`))
	return isClosed && endsIn(rest, `\`) && bytes.IndexByte(rest, '\n') < 0
}
