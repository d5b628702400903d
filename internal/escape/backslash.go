package escape

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// MaxBackslashes is the longest run that opens one escape: JSON within JSON within JSON.
const MaxBackslashes = 7

// backslash reads an escape of JSON, or of the string literals that resemble it.
func (d Decoder) backslash(text []byte, opener Char) Char {
	start := opener.End - 1
	if hasPrefix(text, start, `\x`) {
		return hexByte(text, opener)
	}
	i := runEnd(text, start)
	if i == len(text) {
		return opener
	}
	run := i - start
	switch text[i] {
	case '/', '"', '\'':
		return backslashed(rune(text[i]), i+1)
	case 'u':
		r, end := utf16Rune(text, i+1)
		if r != notHex {
			return backslashed(r, end)
		}
	case '.', '-', '_', ':', '@': // as regular expressions, properties files and Markdown write them
		isOneEscape := run == 1 || run%2 == 0
		if d.Undoes(record.Backslash) && isOneEscape && !isInWindowsPath(text, start, run) {
			return Char{R: rune(text[i]), Via: record.Backslash, End: i + 1}
		}
	}
	c := letterEscape(text, start, i)
	if c.Via != 0 && isLikelyEscape(text, start, run) {
		return c
	}
	return writtenBackslash(start, run)
}

// hexByte reads \x41. These come by the thousand and few folders are named so, so nothing around one is looked at.
func hexByte(text []byte, opener Char) Char {
	start := opener.End - 1
	r, end := encodedRune(text, start, `\x`)
	if end == start {
		return opener
	}
	return backslashed(r, end)
}

// StrayByteEnd returns the end of a \x escape at text[i] that stands for no text, or else i. Binary
// data in a string literal is made of these: control bytes, and those that start no character.
func StrayByteEnd(text []byte, i int) int {
	const size = len(`\x00`)
	if i+size >= len(text) || !IsHexByte(text, i) {
		return i
	}
	b := hex(text, i+len(`\x`), byteDigits)
	isControl := 0 <= b && b < ' ' && b != esc
	startsNoCharacter := b >= utf8.RuneSelf && (!utf8.RuneStart(byte(b)) || text[i+size] != '\\')
	if isControl || startsNoCharacter {
		return i + size
	}
	return i
}

// IsHexByte reports whether text[i] is a lone backslash before an x, which has one reading.
func IsHexByte(text []byte, i int) bool {
	return hasPrefix(text, i, `\x`) && (i == 0 || text[i-1] != '\\')
}

// runEnd returns the end of the backslashes at text[start].
func runEnd(text []byte, start int) int {
	i := start
	for i < len(text) && text[i] == '\\' && i-start < MaxBackslashes {
		i++
	}
	return i
}

// writtenBackslash is the first character of a run that opens no escape.
func writtenBackslash(start, run int) Char {
	if run > 1 {
		return backslashed('\\', start+len(`\\`))
	}
	return Char{R: '\\', End: start + 1}
}

// letterEscape reads an escape that could also be a backslash and the start of a name. Its
// backslashes are text[start:i]. The result has no Via if there is none.
func letterEscape(text []byte, start, i int) Char {
	const mostBackslashes = 2
	switch {
	case i == len(text) || i-start > mostBackslashes:
	case text[i] == 'n' || text[i] == 'r':
		return backslashed('\n', i+1) // both only end a match
	case text[i] == 't':
		return backslashed('\t', i+1)
	case text[i] == 'x':
		r, end := encodedRune(text, start, `\\x`[mostBackslashes-(i-start):])
		if end > start {
			return backslashed(r, end)
		}
	case hasPrefix(text, i, "000"), hasPrefix(text, i, "011"), hasPrefix(text, i, "012"), hasPrefix(text, i, "015"), hasPrefix(text, i, "040"):
		return backslashed('\t', i+len("011")) // a NUL or white space in octal
	case hasPrefix(text, i, "033[") || hasPrefix(text, i, "033]"):
		return backslashed(esc, i+len("033"))
	case hasPrefix(text, i, "e[") || hasPrefix(text, i, "e]"):
		return backslashed(esc, i+len("e"))
	}
	return Char{}
}

// isLikelyEscape reports whether a run of one or two backslashes before a letter is no path's.
func isLikelyEscape(text []byte, start, run int) bool {
	if run == 2 {
		endsLongerRun := start > 0 && text[start-1] == '\\'
		if endsLongerRun || startsShare(text, start) || !isInInnerString(text, start) {
			return false
		}
	}
	return text[start+run] == 'x' || !isInWindowsPath(text, start, run) && !followsFolder(text, start)
}

// followsFolder reports whether the one backslash at text[i] ends a folder's name, as in \Program Files\.
// The backslash before that name escapes nothing, so this is no text in which backslashes do.
func followsFolder(text []byte, i int) bool {
	const reach, escapeLetters = 64, "nrtxue"
	start := i
	for start > max(i-reach, 0) && (isLabelByte(text[start-1]) || strings.IndexByte(" .()$~", text[start-1]) >= 0) {
		start--
	}
	followsOneBackslash := start > 0 && text[start-1] == '\\' && (start == 1 || text[start-2] != '\\')
	isFolder := i-start > 1 && isLetter(text[start]) && strings.IndexByte(escapeLetters, text[start]) < 0 && text[i-1] != ' '
	isFileAndWords := bytes.IndexByte(text[start:i], '.') >= 0 && bytes.IndexByte(text[start:i], ' ') >= 0 // \cmd.exe failed\n
	return followsOneBackslash && isFolder && !isFileAndWords && runEnd(text, i) == i+1
}

// readingsOfBackslash returns both readings of the backslashes at text[start]. escaped has no Via if they have only one.
func readingsOfBackslash(text []byte, start int) (asWritten, escaped Char) {
	i := runEnd(text, start)
	asWritten = writtenBackslash(start, i-start)
	if IsHexByte(text, start) {
		return asWritten, Char{}
	}
	end := labelEnd(text, i)
	mayStartName := end < len(text) && text[end] != ' ' && text[end] != '"'
	if !mayStartName || startsShare(text, start) {
		return asWritten, Char{}
	}
	return asWritten, letterEscape(text, start, i)
}

// startsShare reports whether text[i] starts a path such as \\nas.example.com\public.
func startsShare(text []byte, i int) bool {
	if !hasPrefix(text, i, `\\`) || i > 0 && isAlnum(text[i-1]) {
		return false
	}
	end := nameEnd(text, i+len(`\\`))
	return hasPrefix(text, end, `\`) && end+1 < len(text) && isAlnum(text[end+1])
}

// isInInnerString reports whether text[i] is in a JSON string within a JSON string. The next quote is then an escaped one.
func isInInnerString(text []byte, i int) bool {
	const reach = 4 << 10
	rest, _, isClosed := bytes.Cut(text[i:min(len(text), i+reach)], []byte(`"`))
	return isClosed && bytes.HasSuffix(rest, []byte(`\`)) && bytes.IndexByte(rest, '\n') < 0
}

// isInWindowsPath reports whether the backslashes at text[i] are in a word that starts
// with a drive, and are as many as follow that.
func isInWindowsPath(text []byte, i, run int) bool {
	const reach = 96
	colon := i - 1
	for colon > max(i-reach, 0) && mayBeInFolderName(text[colon]) {
		colon--
	}
	if colon < 1 || text[colon] != ':' || !isLetter(text[colon-1]) || colon > 1 && isAlnum(text[colon-2]) {
		return false
	}
	firstFolder := runEnd(text, colon+1)
	return firstFolder-(colon+1) == run && !hasPrefix(text, firstFolder, "n") // but "Q:\n" ends a line
}

func mayBeInFolderName(c byte) bool {
	return isLabelByte(c) || c == '.' || c == '\\' || c == '$' || c == '~'
}

func backslashed(r rune, end int) Char { return Char{R: r, Via: record.JSON, End: end} }

// utf16Rune reads the digits of a \u escape at text[i:], and a second escape if
// the two are a surrogate pair. r is notHex if the digits are missing.
func utf16Rune(text []byte, i int) (r rune, end int) {
	const (
		unitDigits        = 4
		firstLowSurrogate = 0xDC00
	)
	r = hex(text, i, unitDigits)
	end = i + unitDigits
	if !utf16.IsSurrogate(r) || !hasPrefix(text, end, `\u`) {
		return r, end
	}
	second := end + len(`\u`)
	low := hex(text, second, unitDigits)
	if low < firstLowSurrogate {
		return r, end
	}
	return utf16.DecodeRune(r, low), second + unitDigits
}
